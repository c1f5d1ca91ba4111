"""Adapters to other tools. Each is a module that needs the extra of its name: mcp, openenv, ray, and inspect."""
