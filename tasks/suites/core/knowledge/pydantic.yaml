# Model-written examples and prose for the suite's pydantic APIs.

- api: pydantic.BaseModel.model_dump
  mechanism: >-
    A field annotated with a model class is normally written with that class's fields alone, even when it holds an
    instance of a subclass. With `polymorphic_serialization=True`, each model or Pydantic dataclass is written by its
    own class's schema, at any depth. Other types keep their declared serializers, which `serialize_as_any` doesn't
    promise.
  examples:
    - |
      from pydantic import BaseModel

      class Animal(BaseModel):
          name: str

      class Parrot(Animal):
          words: int

      class Cage(BaseModel):
          resident: Animal

      cage = Cage(resident=Parrot(name="Pip", words=12))
      print(cage.model_dump())  # {'resident': {'name': 'Pip'}}
      print(cage.model_dump(polymorphic_serialization=True))  # {'resident': {'name': 'Pip', 'words': 12}}

- api: pydantic.computed_field
  mechanism: >-
    `exclude_if` is called with the property's value each time the model is serialized. When it returns true the key is
    left out of the output, in Python and JSON mode alike and inside parent models too. The attribute itself can still
    be read.
  examples:
    - |
      from pydantic import BaseModel, computed_field

      class Tank(BaseModel):
          litres: int

          @computed_field(exclude_if=lambda state: state == "fine")
          @property
          def state(self) -> str:
              return "low" if self.litres < 10 else "fine"

      print(Tank(litres=4).model_dump())  # {'litres': 4, 'state': 'low'}
      print(Tank(litres=40).model_dump())  # {'litres': 40}

- api: pydantic.BaseModel.model_dump_json
  mechanism: >-
    `fallback` is called with each value that Pydantic has no way to serialize, typically inside an `Any` field, at any
    depth. What it returns is serialized in the value's place, and may hold further unknown values. Types that Pydantic
    knows, such as dates, sets and decimals, never reach it. Without it, an unknown value raises
    `PydanticSerializationError`.
  examples:
    - |
      from typing import Any
      from pydantic import BaseModel

      class Job(BaseModel):
          pages: Any

      print(Job(pages=slice(2, 9)).model_dump_json(fallback=lambda part: [part.start, part.stop]))  # {"pages":[2,9]}

- api: pydantic.AliasGenerator
  mechanism: >-
    Set an instance as `alias_generator` in a model's config. `validation_alias` maps a field's name to what is read
    from input, and may return an `AliasPath` or `AliasChoices`. `serialization_alias` maps it to the key that is
    written when dumping with `by_alias=True`. `alias` serves for whichever of the two is missing. An alias set on a
    field itself wins.
  examples:
    - |
      from pydantic import AliasGenerator, BaseModel, ConfigDict

      class Star(BaseModel):
          model_config = ConfigDict(alias_generator=AliasGenerator(serialization_alias=str.title))
          mass: float

      print(Star(mass=2.1).model_dump(by_alias=True))  # {'Mass': 2.1}

- api: pydantic.ValidateAs
  mechanism: >-
    Put it in `Annotated`, after the custom class. Input is first validated as `from_type`, with that type's coercions,
    constraints and error locations, and the hook then turns the result into the custom object. A ValueError from the
    hook becomes a validation error.
  examples:
    - |
      from typing import Annotated
      from pydantic import TypeAdapter, ValidateAs

      class Shout:
          def __init__(self, text):
              self.text = text.upper()

      print(TypeAdapter(Annotated[Shout, ValidateAs(str, Shout)]).validate_python("hey").text)  # HEY

- api: pydantic.TypeAdapter.validate_json
  mechanism: >-
    With `experimental_allow_partial=True` the JSON may stop anywhere. What has arrived is validated, and an error in
    the last element of a list or dict drops that element instead of raising. An unfinished string is dropped too,
    unless the mode is `"trailing-strings"`, which keeps its beginning. A number at the very end is kept, though more
    digits may follow. Empty input still raises.
  examples:
    - |
      from pydantic import TypeAdapter

      capitals = TypeAdapter(dict[str, str])
      cut = '{"Peru": "Lima", "Mali": "Bam'
      print(capitals.validate_json(cut, experimental_allow_partial=True))  # {'Peru': 'Lima'}
      print(capitals.validate_json(cut, experimental_allow_partial="trailing-strings"))  # {'Peru': 'Lima', 'Mali': 'Bam'}

- api: pydantic.BaseModel.model_validate
  mechanism: >-
    `extra` overrides the config of the model, and of every model nested in it, for this call alone. `"forbid"` reports
    each unknown key as an error of type `extra_forbidden`, `"ignore"` drops unknown keys, and `"allow"` keeps them in
    `model_extra`.
  examples:
    - |
      from pydantic import BaseModel

      class Tree(BaseModel):
          height: int

      print(Tree.model_validate({"height": 9, "bark": "grey"}, extra="allow").model_extra)  # {'bark': 'grey'}

- api: pydantic.Secret
  mechanism: >-
    `Secret[T]` as a field's type validates the input as `T` and wraps it. `str`, `repr` and JSON output show a mask,
    and `get_secret_value()` returns the validated value. A subclass of `Secret[T]` can define `_display()` to return
    its own mask.
  examples:
    - |
      from pydantic import BaseModel, Secret

      class Answer(Secret[bool]):
          def _display(self):
              return "(sealed)"

      class Ballot(BaseModel):
          vote: Answer

      ballot = Ballot(vote="yes")
      print(ballot.model_dump_json(), ballot.vote.get_secret_value())  # {"vote":"(sealed)"} True
