"""Knowledge editing: write facts about APIs into a model with GRACE, MEMIT or AlphaEdit. `train` is the way in."""
