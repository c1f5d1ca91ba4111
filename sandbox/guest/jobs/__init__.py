"""The jobs that a child of the server performs."""
