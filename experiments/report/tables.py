"""A table of figures. The terminal, the page and every export show the same ones."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from string import digits
from typing import Any, Literal

from apigym.experiments.report.statistics import Estimate

Row = dict[str, Any]
Kind = Literal["text", "count", "number", "share", "points", "p", "dollars", "rate", "change"]

_FORMATS = {"count": "{:,.0f}", "number": "{:.2f}", "share": "{:.1%}"}
_WITH_INTERVAL = ("rate", "change")


@dataclass(frozen=True)
class Column:
    """`key` names the column in CSV and JSON. A `rate` or a `change` holds an Estimate, and None is unknown."""

    key: str
    title: str
    kind: Kind = "text"

    def show(self, value: Any) -> tuple[str, str]:
        """A cell as people read it: the figure, and its interval if it has one."""
        if value is None:
            return "-", ""
        if not isinstance(value, Estimate):
            return _text(value, self.kind), ""
        figure = _text(value.value, "share" if self.kind == "rate" else "points")
        if value.low is None or value.high is None:
            return figure, ""
        return figure, f"[{round(value.low * 100)}, {round(value.high * 100)}]"


@dataclass(frozen=True)
class Table:
    """`across` names a column whose values people would rather read side by side, with `figure` under each."""

    name: str
    title: str
    note: str
    columns: list[Column]
    rows: list[Row] = field(repr=False)
    across: str | None = None
    figure: str | None = None

    @property
    def fields(self) -> list[str]:
        """The keys of `records`."""
        return [
            column.key + end
            for column in self.columns
            for end in (("", "_low", "_high") if column.kind in _WITH_INTERVAL else ("",))
        ]

    @property
    def says_something(self) -> bool:
        """A split with one group would repeat the pass rates."""
        return len({row[self.across] for row in self.rows}) > 1 if self.across else bool(self.rows)

    def records(self) -> list[Row]:
        """The rows as plain values, with each interval's ends in fields of their own."""
        return [dict(zip(self.fields, self._values(row), strict=True)) for row in self.rows]

    def texts(self) -> list[list[str]]:
        return [[" ".join(column.show(row.get(column.key))).strip() for column in self.columns] for row in self.rows]

    def for_reading(self, only: Collection[str] | None = None) -> "Table":
        """This table turned wide if it asks for that, and without the columns that hold nothing.

        `only` lists the keys of the columns to keep, less any number that they end in.
        """
        table = self._wide(self.across, self.figure) if self.across and self.figure else self
        filled = [column for column in table.columns if any(row.get(column.key) is not None for row in table.rows)]
        return replace(table, columns=[each for each in filled if only is None or each.key.rstrip(digits) in only])

    def _wide(self, across: str, figure: str) -> "Table":
        kind = next(column.kind for column in self.columns if column.key == figure)
        rows: dict[str, Row] = {}
        columns: dict[str, Column] = {}
        for row in self.rows:
            key = f"{across}={row[across]}"
            counts = {each.get(TASKS.key) for each in self.rows if each[across] == row[across]}
            count = f" (n={row[TASKS.key]:,})" if TASKS.key in row and len(counts) == 1 else ""
            columns[key] = Column(key, f"{row[across]}{count}", kind)
            rows.setdefault(row[ARM.key], {ARM.key: row[ARM.key]})[key] = row[figure]
        return Table(self.name, self.title, self.note, [ARM, *columns.values()], list(rows.values()))

    def _values(self, row: Row) -> Iterable[Any]:
        for column in self.columns:
            value = row.get(column.key)
            if column.kind not in _WITH_INTERVAL:
                yield value
            else:
                yield from (value.value, value.low, value.high) if value else (None, None, None)


ARM = Column("arm", "arm")
TASKS = Column("tasks", "tasks", "count")


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _text(value: Any, kind: Kind) -> str:
    match kind:
        case "points":
            return f"{value * 100:+.1f}" if round(value * 100, 1) else "0.0"
        case "p":
            return "<0.001" if value < 0.001 else f"{value:.3f}"
        case "dollars":
            return f"${value:,.2f}" if value >= 1 or value == 0 else f"${value:.4f}"
    return _FORMATS.get(kind, "{}").format(value)
