"""A submodule that the package doesn't import."""


def initials(name, separator=""):
    return separator.join(word[0].upper() for word in name.split())
