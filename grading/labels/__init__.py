"""Say why an answer failed."""
