"""Read a library: its modules, its public objects and their source."""
