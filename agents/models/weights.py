"""Load a Hugging Face model and its tokenizer, with any adapter or edit that `apigym train` made for it."""

import gc
import inspect
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from apigym.errors import InputError
from apigym.extras import require_extra
from apigym.records import known_format, read_record, read_text
from apigym.telemetry import stop_telemetry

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
    digest: str = Field(description="Of the tasks, the episodes and the starting model's weights.")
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
        is_lost = os.path.isabs(record.base) and not os.path.exists(record.base)
        return _beside(name, record.base) if is_lost else record.base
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


def read_config(root: str) -> Any:
    """The configuration of a model that has weights of its own. It comes without their download."""
    stop_telemetry()
    import transformers

    with explaining(root):
        return transformers.AutoConfig.from_pretrained(root, trust_remote_code=False)


def load_weights(name: str, merged: bool = False) -> tuple[Any, Any]:
    """The model at a hub name or a folder, on a GPU if there is one, and its tokenizer.

    Args:
        merged: Merge the last adapter even into 16-bit weights, which round away a small change.
    """
    stop_telemetry()
    root, *folders = lineage(name)
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # Most processors multiply 32-bit floats faster than 16-bit ones.
    device, dtype = ("cuda", "auto") if prepare_gpu() else ("cpu", torch.float32)
    with explaining(root):
        tokenizer = transformers.AutoTokenizer.from_pretrained(root, padding_side="left", trust_remote_code=False)
        model = transformers.AutoModelForCausalLM.from_pretrained(root, dtype=dtype, trust_remote_code=False)
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    # A checkpoint's own penalties and cut-offs would apply unasked, and they punish copying a name from the prompt.
    tokens = {name: getattr(model.generation_config, name) for name in ("bos_token_id", "eos_token_id", "pad_token_id")}
    model.generation_config = transformers.GenerationConfig(**tokens)
    try:
        model = model.to(device)
    except torch.cuda.OutOfMemoryError:
        raise InputError(f"hf:{root} is too large for the GPU's free memory. Use a smaller model.") from None
    return apply_folders(model, folders, merged).eval(), tokenizer


def apply_folders(model: Any, folders: Sequence[str], merged: bool = False) -> Any:
    """`model` with the adapter or the edit of each folder in turn. `merged` is as for `load_weights`."""
    for folder in folders:
        model = _apply(model, Path(folder), merged or folder != folders[-1] or model.dtype.itemsize >= 4)
    return model


def load_adapter(model: Any, folder: Path, trainable: bool = False) -> Any:
    """`model` with the PEFT adapter in `folder`."""
    require_extra("train", "peft")
    from peft import PeftModel

    # PEFT would look for a missing file on the hub.
    if not any(folder.glob("adapter_model.*")):
        raise InputError(f"Can't load the model hf:{folder}: its adapter_model.safetensors is missing.")
    with explaining(str(folder)):
        adapted = PeftModel.from_pretrained(model, folder, is_trainable=trainable)
    if not hasattr(adapted, "merge_and_unload"):
        raise InputError(f"Can't load the model hf:{folder}: its adapter isn't a LoRA, or another that can be merged.")
    return adapted


def context_length(model: Any) -> int:
    """The most tokens that a model takes. One that declares no limit has none in practice."""
    return getattr(model.config, "max_position_embeddings", None) or 1 << 30


def cache_argument(model: Any) -> str:
    """The name of the attention cache in a model's forward pass, which differs between releases of transformers."""
    return "cache" if "cache" in inspect.signature(type(model).forward).parameters else "past_key_values"


def prepare_gpu() -> bool:
    """Give the GPU back the memory of models that are no longer used. False if there is no GPU."""
    import torch

    if not torch.cuda.is_available():
        return False
    gc.collect()
    torch.cuda.empty_cache()
    return True


@contextmanager
def explaining(name: str) -> Iterator[None]:
    """Turn a failure to read a model's files into an error for the user."""
    try:
        yield
    except InputError:
        raise
    # transformers, PEFT, the hub's client and safetensors share no kind of error.
    except Exception as error:
        reason = str(error).strip().partition("\n")[0][:300]
        raise InputError(
            f"Can't load the model hf:{name}. Give a Hugging Face model's name or a folder. ({reason})"
        ) from None


def _beside(name: str, base: str) -> str:
    """Folders that were moved together still find each other."""
    folder = Path(name).resolve()
    if (moved := folder.with_name(Path(base).name)) == folder or not moved.is_dir():
        raise InputError(
            f"Can't load the model hf:{name}: it is applied to {base}, which is gone. "
            f"Put that folder back, or in {folder.parent}."
        )
    return str(moved)


def _apply(model: Any, folder: Path, merge: bool) -> Any:
    if (folder / ADAPTER).is_file():
        adapted = load_adapter(model, folder)
        return adapted.merge_and_unload() if merge else adapted.get_base_model()
    from apigym.agents.models.edits import EDIT_FILE, apply_edit

    if not (folder / EDIT_FILE).is_file():
        raise InputError(f"Can't load the model hf:{folder}: it holds neither {ADAPTER} nor {EDIT_FILE}.")
    apply_edit(model, folder)
    return model
