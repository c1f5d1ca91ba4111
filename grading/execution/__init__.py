"""Run answers and references in the sandbox, and compare what they do."""
