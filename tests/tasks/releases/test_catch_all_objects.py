"""Discovery in a library that offers an object which answers to every attribute name."""

from apigym.tasks import discover
from tiny import write_wheel

SOURCE = '''
class Term:
    """An expression, whose comparisons are expressions too."""

    def __eq__(self, other):
        return self

    __ne__ = __eq__

    def __bool__(self):
        raise TypeError("the truth value of a Term is ambiguous")


class _Fields:
    def __call__(self, name):
        return Term()

    def __getattr__(self, name):
        return Term()


field = _Fields()
__all__ = ["Term", "field"]
'''


def test_made_up_attributes_do_not_stop_discovery(tmp_path):
    old = write_wheel(tmp_path, "terms", "1.0", SOURCE)
    new = write_wheel(tmp_path, "terms", "2.0", SOURCE + 'def one():\n    """One."""\n__all__.append("one")\n')
    assert [each.api for each in discover(str(new), old=str(old)).novel] == ["terms.one"]
