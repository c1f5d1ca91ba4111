"""Watch how an answer uses the target: its calls, their arguments, and whether their output matters."""
