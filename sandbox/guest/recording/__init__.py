"""Watch a library's own tests as they run."""
