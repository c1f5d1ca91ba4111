"""Have a model write tasks."""
