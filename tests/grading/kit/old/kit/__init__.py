"""The baseline release, which has only `total`."""


def total(items):
    return sum(items)
