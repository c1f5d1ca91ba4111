"""What flags, experiment files, training and reports need to know of a setting, which is a field of a model."""

from enum import Enum, auto
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo


class Trait(Enum):
    """Marks a setting, as in `Annotated[int, Trait.SEARCH]`."""

    SEARCH = auto()  # It matters only where knowledge is searched for.
    STEPS = auto()  # It matters only in an episode of several steps.
    CODE = auto()  # It may be `file.py:name`, which in an experiment file starts from that file's folder.
    PATH = auto()  # It may be a file or folder, which does so too.


class Only(frozenset[str]):
    """Marks a training setting as one that only these methods take."""


def having(model: type[BaseModel], trait: Trait) -> set[str]:
    return {name for name, field in model.model_fields.items() if trait in field.metadata}


def alternatives(annotation: Any) -> list[Any]:
    """The types that an annotation allows, other than None."""
    if get_origin(annotation) is Annotated:
        return alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [kind for each in get_args(annotation) for kind in alternatives(each)]
    return [] if annotation is NoneType else [annotation]


def item_type(field: FieldInfo) -> Any:
    """The type of the items of a setting whose one value is a list. None for any other."""
    lists = [kind for kind in alternatives(field.annotation) if get_origin(kind) in (tuple, list)]
    return get_args(lists[0])[0] if lists else None
