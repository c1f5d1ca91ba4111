"""Turn values into data that the host can compare."""
