"""Load a Hugging Face model and its tokenizer, with any adapter or edit that `apigym train` made for it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from apigym.errors import InputError
from apigym.extras import require_extra
from apigym.records import known_format, read_record, read_text

FORMAT = 1

RECORD, ADAPTER = "apigym.json", "adapter_config.json"


class TrainedModel(BaseModel):
    """How a model's folder was made. It is the folder's apigym.json."""

    format: Annotated[int, known_format(FORMAT)] = FORMAT
    apigym: str
    method: str
    model: str = Field(description="The model that training started from: a hub name, or a folder.")
    base: str = Field(description="What the folder's adapter or edit is applied to.")
    suite: str
    tasks: list[str] = Field(description="The tasks that it learnt from.")
    earlier_tasks: list[str] = Field([], description="Those that `model` had learnt from.")
    settings: dict[str, Any]
    digest: str = Field(description="Of the tasks, the episodes and the starting model's own record.")
    finished: bool = False
    results: dict[str, Any] = {}


def read_training(name: str | Path) -> TrainedModel | None:
    """The record of a folder that `apigym train` wrote. None for any other model."""
    path = Path(name, RECORD)
    return read_record(path, TrainedModel) if os.path.isfile(path) else None


def base_of(name: str) -> str | None:
    """The model beneath a trained folder or any PEFT adapter's. None for a model that has weights of its own."""
    if record := read_training(name):
        if not record.finished:
            raise InputError(f"The training of {name} isn't finished. Repeat its `apigym train` command to resume it.")
        # Folders that were moved together still find each other.
        beside = Path(name).resolve().parent / Path(record.base).name
        is_lost = os.path.isabs(record.base) and not os.path.exists(record.base)
        return str(beside) if is_lost and beside.is_dir() and beside != Path(name).resolve() else record.base
    if not os.path.isfile(path := Path(name, ADAPTER)):
        return None
    with explaining(name):
        return str(json.loads(read_text(path))["base_model_name_or_path"])


def lineage(name: str) -> list[str]:
    """The model with weights of its own, and then each folder that is applied to it, ending with `name`."""
    names = [os.path.expanduser(name)]
    while base := base_of(names[0]):
        if base in names:
            raise InputError(f"Can't load the model hf:{name}: {base} names itself as its base.")
        names.insert(0, base)
    return names


def load_weights(name: str) -> tuple[Any, Any]:
    """The model at a hub name or a folder, on a GPU if there is one, and its tokenizer. Adapters are merged in."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    root, *folders = lineage(name)
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    on_gpu = torch.cuda.is_available()
    with explaining(root):
        tokenizer = transformers.AutoTokenizer.from_pretrained(root, padding_side="left")
        # Most processors multiply 32-bit floats faster than 16-bit ones.
        model = transformers.AutoModelForCausalLM.from_pretrained(root, dtype="auto" if on_gpu else torch.float32)
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    model = model.to("cuda" if on_gpu else "cpu")
    for folder in folders:
        model = _apply(model, Path(folder))
    return model.eval(), tokenizer


def load_adapter(model: Any, folder: Path, trainable: bool = False) -> Any:
    """`model` with the PEFT adapter in `folder`."""
    require_extra("train", "peft")
    from peft import PeftModel

    # PEFT would look for a missing file on the hub.
    if not any(folder.glob("adapter_model.*")):
        raise InputError(f"Can't load the model hf:{folder}: its adapter_model.safetensors is missing.")
    with explaining(str(folder)):
        return PeftModel.from_pretrained(model, folder, is_trainable=trainable)


@contextmanager
def explaining(name: str) -> Iterator[None]:
    """Turn a failure to read a model's files into an error for the user."""
    from safetensors import SafetensorError

    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0][:300]
        raise InputError(
            f"Can't load the model hf:{name}. Give a Hugging Face model's name or a folder. ({reason})"
        ) from None


def _apply(model: Any, folder: Path) -> Any:
    if (folder / ADAPTER).is_file():
        return load_adapter(model, folder).merge_and_unload()
    from apigym.agents.edits import EDIT_FILE, apply_edit

    if not (folder / EDIT_FILE).is_file():
        raise InputError(f"Can't load the model hf:{folder}: it holds neither {ADAPTER} nor {EDIT_FILE}.")
    apply_edit(model, folder)
    return model
