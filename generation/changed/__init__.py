"""Build completion, correction and multiple-choice tasks from the calls that a release broke."""
