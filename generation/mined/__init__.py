"""Mine tasks from a library's examples, with no model."""
