"""Invented releases: their changes as data, and how code and documentation read once those are made."""
