"""Model clients: hosted models, models in this process, and their adapters and edits."""
