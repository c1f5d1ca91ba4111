"""Extract each API's bundle from a library: its prose, examples and source."""
