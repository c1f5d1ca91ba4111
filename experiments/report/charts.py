"""Draw a report's tables as charts, for the page or as files."""

import io
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from apigym.experiments.report.results import OUTCOMES
from apigym.experiments.report.searching import SEARCH_OUTCOMES, STAGES
from apigym.experiments.report.statistics import ALPHA, Estimate
from apigym.experiments.report.tables import Table
from apigym.text import printable

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = dict(
    zip(OUTCOMES, ("#009e73", "#56b4e9", "#0072b2", "#d55e00", "#e69f00", "#f0e442", "#cc79a7", "#aab2bd"), strict=True)
)

ChartFormat = Literal["svg", "pdf"]

_STAMPS = {"svg": ("Creator", "Date", "Format", "Type"), "pdf": ("Creator", "Producer", "CreationDate")}
_INK, _MUTED, _ACCENT = "#1c2430", "#8a94a3", "#2457c5"
_WIDTH, _ROW_HEIGHT, _LINE_HEIGHT = 11.0, 0.28, 0.16
_LABEL_CHARACTERS = 64
_STYLE = {
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "apigym",
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": _INK,
    "axes.labelcolor": _INK,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#e6e9ee",
    "legend.frameon": False,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
}


def draw(table: Table) -> str | None:
    """The table's chart as an SVG element, or None if it has none or nothing to show."""
    drawn = chart(table, "svg")
    return "<svg" + drawn.decode().partition("<svg")[2] if drawn else None


def chart(table: Table, form: ChartFormat) -> bytes | None:
    """The table's chart as a file, which is the same each time. None if it has none or nothing to show."""
    if table.name not in _CHARTS or not table.rows:
        return None
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(_WIDTH, 3.2), layout="constrained")
        axes = figure.add_subplot()
        _CHARTS[table.name](axes, table)
        if not axes.has_data():
            return None
        file = io.BytesIO()
        figure.savefig(file, format=form, metadata=dict.fromkeys(_STAMPS[form]))
    return file.getvalue()


def _pass_rates(axes: Axes, table: Table) -> None:
    if not (rows := [row for row in table.rows if row["pass_at_1"]]):
        return
    _label_rows(axes, [row["arm"] for row in rows])
    _intervals(
        axes, {place: row["pass_at_1"] for place, row in enumerate(rows)}, _ACCENT, "pass@1, with its 95% interval"
    )
    values = [row["values_correct"] for row in rows]
    hollow: dict[str, Any] = {"color": _MUTED, "fillstyle": "none", "markersize": 8}
    axes.plot(values, range(len(rows)), "D", label="right values, by any means", **hollow)
    axes.set_xlim(-0.015, 1.015)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes)


def _comparisons(axes: Axes, table: Table) -> None:
    if not (rows := [row for row in table.rows if "change" in row]):
        return
    _label_rows(axes, [_arrow(row["from"], row["to"]) for row in rows])
    axes.axvline(0, color=_INK, linewidth=0.8)
    for clear, colour, label in ((True, _ACCENT, f"Holm p < {ALPHA}"), (False, _MUTED, "could be chance")):
        changes = {place: row["change"] for place, row in enumerate(rows) if (row["p_holm"] < ALPHA) == clear}
        _intervals(axes, changes, colour, label)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value * 100:+.0f}" if abs(value) > 1e-9 else "0"))
    axes.set_xlabel("change in pass@1, in points")
    _legend(axes)


def _outcomes(axes: Axes, table: Table) -> None:
    _stacks(axes, table, COLOURS)


def _retrieval(axes: Axes, table: Table) -> None:
    colours = (COLOURS[name] for name in ("Pass", "WrongParam", "WrongImport", "NoAnswer"))
    _stacks(axes, table, dict(zip(("passed", *SEARCH_OUTCOMES.values()), colours, strict=True)))


def _stages(axes: Axes, table: Table) -> None:
    colours = (COLOURS[name] for name in ("Pass", "WrongImport", "WrongSyntax", "WrongParam", "NoAnswer"))
    _stacks(axes, table, dict(zip(STAGES, colours, strict=True)))


def _lines(axes: Axes, table: Table) -> None:
    """A line for each arm, of the figure that the table lays out side by side."""
    across, figure = str(table.across), str(table.figure)
    titles = {column.key: column.title for column in table.columns}
    arms = list(dict.fromkeys(row["arm"] for row in table.rows))
    for number, arm in enumerate(arms):
        turns, rates = zip(*((row[across], row[figure].value) for row in table.rows if row["arm"] == arm), strict=True)
        axes.plot(turns, rates, marker="osD^v"[number % 5], linestyle=("-", "--", ":")[number // 10 % 3], clip_on=False)
    axes.set(
        xlabel=titles[across],
        ylabel=titles[figure],
        ylim=(0, min(1, 0.05 + max(row[figure].value for row in table.rows))),
    )
    axes.tick_params(pad=7)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    labels = [_wrapped(arm) for arm in arms]
    _resize(axes, max(3.2, 0.5 + 0.22 * sum(label.count("\n") + 1 for label in labels)))
    axes.legend(axes.lines, labels, loc="upper left", bbox_to_anchor=(1.01, 1))


def _stacks(axes: Axes, table: Table, colours: Mapping[str, str]) -> None:
    _label_rows(axes, [row["arm"] for row in table.rows])
    totals = [sum(row[name] for name in colours) for row in table.rows]
    starts = [0.0] * len(totals)
    for name, colour in colours.items():
        if any(shares := [row[name] / total for row, total in zip(table.rows, totals, strict=True)]):
            bars = axes.barh(range(len(shares)), shares, 0.74, starts, color=colour, label=name.replace("_", " "))
            labels = [f"{share:.0%}" if share >= 0.05 else "" for share in shares]
            ink = (
                "white" if colour in (COLOURS[each] for each in ("Pass", "WrongImport", "WrongAPISelection")) else _INK
            )
            axes.bar_label(bars, labels, label_type="center", color=ink, fontsize=8.5)
            starts = [start + share for start, share in zip(starts, shares, strict=True)]
    axes.set(xlim=(0, 1), xticks=[])
    _legend(axes)


def _intervals(axes: Axes, estimates: Mapping[int, Estimate], colour: str, label: str) -> None:
    for place, estimate in estimates.items():
        if estimate.low is not None and estimate.high is not None:
            axes.hlines(place, estimate.low, estimate.high, color=colour, linewidth=2)
    if estimates:
        axes.plot(
            [each.value for each in estimates.values()], list(estimates), "o", color=colour, label=label, zorder=3
        )


def _label_rows(axes: Axes, names: Sequence[str]) -> None:
    labels = ["\n".join(map(_wrapped, name.split("\n"))) for name in names]
    lines = 1 + max(label.count("\n") for label in labels)
    _resize(axes, 0.85 + max(_ROW_HEIGHT, 0.06 + _LINE_HEIGHT * lines) * len(labels))
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(False, axis="y")


def _arrow(before: str, after: str) -> str:
    return f"{before} → {after}" if len(before + after) + 3 <= _LABEL_CHARACTERS else f"{before}\n→ {after}"


def _wrapped(name: str) -> str:
    return textwrap.fill(printable(name), _LABEL_CHARACTERS, max_lines=4, placeholder=" ...")


def _resize(axes: Axes, height: float) -> None:
    figure: Any = axes.figure
    figure.set_figheight(height)


def _legend(axes: Axes) -> None:
    axes.figure.legend(loc="outside upper right", ncols=len(OUTCOMES), handlelength=1, columnspacing=1.2)


_CHARTS: dict[str, Callable[[Axes, Table], None]] = {
    "pass_rates": _pass_rates,
    "comparisons": _comparisons,
    "outcomes": _outcomes,
    "retrieval": _retrieval,
    "search_stages": _stages,
    "by_search": _lines,
    "by_budget": _lines,
    "by_turn": _lines,
}
