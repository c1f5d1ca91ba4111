from built_suites import built, kiln, loom, woven  # noqa: F401
