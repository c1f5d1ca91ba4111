"""Keep the libraries that apigym uses from reporting their use."""

import os
import sys


def stop_telemetry() -> None:
    """That of Hugging Face's libraries and of ONNX Runtime, unless the user has set their variables."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    if "HF_HUB_DISABLE_TELEMETRY" not in os.environ:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        # The variable is read on import, which the caller may have done already.
        if constants := sys.modules.get("huggingface_hub.constants"):
            vars(constants)["HF_HUB_DISABLE_TELEMETRY"] = True
