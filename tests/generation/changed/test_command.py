"""`apigym build --kind`, and the commands that take its suite."""

from inline import apigym
from tiny import write_wheel

OLD = '''
def total(values, start=0):
    """Add up some numbers.

    >>> spindle.total([1, 2, 3], start=4)
    """
    return sum(values, start)
'''
GAIN = '''
def spread(values):
    """Give the distance from the least number to the greatest.

    >>> spindle.spread([4, 9, 2])
    """
    return max(values) - min(values)
'''


def releases(folder, new):
    return write_wheel(folder, "spindle", "2.0", new), "--old", write_wheel(folder, "spindle", "1.0", OLD)


def test_all_kinds_share_a_suite(tmp_path):
    package = releases(tmp_path, OLD.replace("start=0", "*, start=0") + GAIN)
    built = apigym("build", *package, "--kind", "all", "--no-dates", "--out", tmp_path / "suite", "--json")
    assert [(each["environment"], each["kept"]) for each in built.records] == [("spindle", 1), ("spindle-changed", 1)]
    verified = apigym("verify", tmp_path / "suite", "--json")
    assert verified.code == 0 and len(verified.records) == sum(each["tasks"] for each in built.records)


def test_a_release_that_only_breaks_calls_needs_no_flag(tmp_path):
    built = apigym("build", *releases(tmp_path, OLD.replace("start=0", "*, start=0")), "--out", tmp_path / "suite")
    assert built.code == 0 and "3 tasks on 1 APIs: 1 completion, 1 correction, 1 choice" in built.out


def test_an_unknown_kind_lists_the_choices(tmp_path):
    refused = apigym("build", "spindle", "--old", "1.0", "--kind", "mcq", "--out", tmp_path / "suite")
    assert refused.code == 2 and "choice" in refused.err
