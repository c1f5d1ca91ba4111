"""Load a Hugging Face model and its tokenizer."""

import os
from typing import Any

from apigym.errors import InputError


def load_weights(name: str) -> tuple[Any, Any]:
    """The model at a hub name or a folder, on a GPU if there is one, and its tokenizer."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    on_gpu = torch.cuda.is_available()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side="left")
        # Most processors multiply 32-bit floats faster than 16-bit ones.
        model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="auto" if on_gpu else torch.float32)
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0][:300]
        raise InputError(
            f"Can't load the model hf:{name}. Give a Hugging Face model's name or a folder. ({reason})"
        ) from None
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    return model.to("cuda" if on_gpu else "cpu").eval(), tokenizer
