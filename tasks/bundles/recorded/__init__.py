"""Examples from a library's tests: run those that can reach an API, and write each out as a plain program."""
