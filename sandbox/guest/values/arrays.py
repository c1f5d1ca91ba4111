"""Encode arrays, tensors, frames and sparse matrices. A library is recognised only if the program has imported it."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing import Iterable, Protocol

    class Encoder(Protocol):
        passive: bool

        def spend(self, items: int) -> None: ...
        def encode(self, value: Any) -> Any: ...
        def each(self, values: Iterable[Any]) -> list[Any]: ...


_FAMILIES = {"b": "bool", "i": "int", "u": "int", "U": "text", "T": "text", "S": "bytes", "M": "time", "m": "duration"}


def is_a(kind: type, module: str, *names: str) -> bool:
    """Whether `kind` is one of a loaded module's classes."""
    members = getattr(sys.modules.get(module), "__dict__", {})
    return any(isinstance(members.get(name), type) and issubclass(kind, members[name]) for name in names)


def is_sparse(kind: type) -> bool:
    return is_a(kind, "scipy.sparse", "spmatrix", "sparray")


def encode_array_like(value: Any, kind: type, encoder: Encoder) -> Any:
    if is_a(kind, "numpy", "ndarray"):
        return _ndarray(value, kind, encoder)
    if is_a(kind, "numpy", "generic"):
        return _numpy_scalar(value, encoder)
    if is_a(kind, "numpy", "dtype") or is_a(kind, "torch", "dtype", "device"):
        return ["named", str(value)]
    if is_a(kind, "torch", "Tensor"):
        return _tensor(value, encoder)
    if is_sparse(kind):
        return _sparse(value, encoder)
    if "pandas" in sys.modules:
        encoded = _pandas(value, kind, encoder)
        if encoded is not NotImplemented:
            return encoded
    return NotImplemented if encoder.passive else _other_library(value, kind, encoder)


def _ndarray(value: Any, kind: type, encoder: Encoder) -> Any:
    numpy = sys.modules["numpy"]
    if kind is not numpy.ndarray:
        plain = numpy.asarray(value)
        if is_a(kind, "numpy.ma", "MaskedArray") and numpy.ma.is_masked(value):
            mask = numpy.ma.getmaskarray(value)
            return ["masked", encoder.encode(mask), encoder.encode(plain[~mask])]
        unit = getattr(value, "unit", None)
        return encoder.encode(plain) if unit is None else ["quantity", str(unit), encoder.encode(plain)]
    if value.ndim == 0:
        return encoder.encode(value[()])
    if value.dtype.names:
        return ["records", encoder.encode([(name, value[name]) for name in value.dtype.names])]
    encoder.spend(value.size)
    family = _FAMILIES.get(value.dtype.kind) or value.dtype.name
    flat = value.ravel()
    if _is_date(value):
        flat = flat.astype("M8[s]")
    if value.dtype.kind in "biuf" and value.dtype.itemsize <= 8:
        items = flat.tolist()
    else:
        items = encoder.each(flat if value.dtype.kind in "Mmf" else flat.tolist())
    if family == "object" and _is_text(items):
        family = "text"
    if family == "text":
        items = [item if type(item) is str else None for item in items]
    return ["array", family, list(value.shape), items]


def _is_text(items: list[Any]) -> bool:
    return any(type(item) is str for item in items) and all(
        type(item) is str or item is None or item != item for item in items
    )


def _numpy_scalar(value: Any, encoder: Encoder) -> Any:
    kind = value.dtype.kind
    if kind in "Mm":
        if value != value:
            return None
        if _is_date(value):
            return ["time", str(value.astype("M8[D]"))]
        if kind == "M":
            return ["time", str(value.astype("M8[us]")).replace(".000000", "") + _nanoseconds(value)]
        return (
            ["duration", int(value.astype("m8[ns]").astype("i8"))]
            if value.dtype.str[-3:] not in "[Y][M]"
            else str(value)
        )
    if kind == "f":
        return float(value) if value.dtype.itemsize >= 8 else ["number", value.dtype.name, float(value)]
    encoded = encoder.encode(complex(value) if kind == "c" else value.item())
    return ["number", "complex64", encoded] if value.dtype.name == "complex64" else encoded


def _is_date(value: Any) -> bool:
    """A scalar with such a unit is like a `datetime.date`. In arrays all units are alike."""
    return value.dtype.kind == "M" and value.dtype.str[-2] in "YMWD"


def _nanoseconds(moment: Any) -> str:
    rest = int((moment - moment.astype("M8[us]")).astype("m8[ns]").astype("i8"))
    return f"{rest:03d}" if rest else ""


def _tensor(value: Any, encoder: Encoder) -> Any:
    encoder.spend(value.numel())
    dense = value.detach().cpu()
    dense = dense if dense.layout == sys.modules["torch"].strided else dense.to_dense()
    name = str(dense.dtype).rpartition(".")[2]
    items = dense.reshape(-1).tolist()
    if dense.dim() == 0:
        return ["number", name, items[0]] if "float" in name else encoder.encode(items[0])
    family = "int" if "int" in name else name
    return ["tensor", family, list(dense.shape), encoder.each(items) if dense.is_complex() else items]


def _sparse(value: Any, encoder: Encoder) -> Any:
    """Every storage format of the same matrix is alike."""
    encoder.spend(value.nnz)
    entries = value.tocoo(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    coordinates = getattr(entries, "coords", None) or (entries.row, entries.col)
    order = sys.modules["numpy"].lexsort(coordinates[::-1])
    positions = [axis[order].tolist() for axis in coordinates]
    return ["sparse", [int(size) for size in value.shape], positions, encoder.encode(entries.data[order])]


def _pandas(value: Any, kind: type, encoder: Encoder) -> Any:
    pandas = sys.modules["pandas"]
    if value is getattr(pandas, "NaT", None) or value is getattr(pandas, "NA", None):
        return None
    if is_a(kind, "pandas", "Series"):
        return ["series", encoder.encode(value.name), _index(value.index, encoder), _column(value, encoder)]
    if is_a(kind, "pandas", "DataFrame"):
        columns = [_column(column, encoder) for _, column in value.items()]
        return ["frame", _index(value.columns, encoder), _index(value.index, encoder), columns]
    if is_a(kind, "pandas", "Index"):
        return _index(value, encoder)
    if is_a(kind, "pandas.api.extensions", "ExtensionArray"):
        return _column(value, encoder)
    if is_a(kind, "pandas.api.extensions", "ExtensionDtype") or is_a(kind, "pandas", "Interval", "Period"):
        return ["named", str(value)]
    return NotImplemented


def _index(index: Any, encoder: Encoder) -> Any:
    encoder.spend(len(index))
    return ["index", encoder.each(index.names), encoder.each(index.tolist())]


def _column(column: Any, encoder: Encoder) -> Any:
    dtype = column.dtype
    if is_a(type(dtype), "numpy", "dtype") and dtype.kind != "O":
        return encoder.encode(column.to_numpy())
    encoder.spend(len(column))
    items = [None if item != item else item for item in encoder.each(column.tolist())]
    if dtype.name == "category":
        return ["categorical", encoder.encode(list(dtype.categories)), int(bool(dtype.ordered)), ["seq", items]]
    if dtype.kind in "iuf":
        family, gap = ("int", None) if dtype.kind != "f" else (f"float{8 * dtype.itemsize}", float("nan"))
        return ["array", family, [len(items)], [gap if item is None else item for item in items]]
    if dtype.kind == "b":
        return ["array", "bool", [len(items)], [item and bool(item[1]) for item in items]]
    text = dtype.name.startswith("str") or _is_text(items)
    return ["array", "text" if text else _FAMILIES.get(dtype.kind, "object"), [len(items)], items]


def _other_library(value: Any, kind: type, encoder: Encoder) -> Any:
    if is_a(kind, "polars", "DataFrame"):
        return ["table", encoder.encode(list(value.to_dict(as_series=False).items()))]
    if is_a(kind, "pyarrow", "Table", "RecordBatch"):
        return ["table", encoder.encode(list(value.to_pydict().items()))]
    if is_a(kind, "polars", "Series"):
        return ["column", value.name, encoder.encode(value.to_list())]
    if is_a(kind, "xarray", "DataArray", "Dataset"):
        return ["labelled", encoder.encode(value.to_dict())]
    if "numpy" in sys.modules and hasattr(kind, "__array__") and hasattr(kind, "shape"):
        array = sys.modules["numpy"].asarray(value)
        if array.dtype.kind != "O":
            return ["object", kind.__name__, encoder.encode(array)]
    return NotImplemented
