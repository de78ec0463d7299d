"""What the caller has to know about a loaded model."""

import hardware
from adapter import why_no_adapter, why_no_training
from loading import Loaded
from processes import has_backend
from protocol import Json


def describe(model: Loaded) -> Json:
    """`readings` names each way in which the model's own files change how it is read. They join its fingerprint."""
    description = {"weights": model.weights, "dtype": model.dtype, **hardware.place(model.device), "readings": []}
    if model.use == "embedding":
        recipe = model.recipe
        return description | {"readings": [] if recipe.is_plain() else ["recipe"], "queryPrompt": recipe.query_prompt}
    if model.use == "language":
        readings = {"thinks": model.prompter.template.thinks(), "opening": model.prompter.supplies_opening}
        whole = why_no_training(model)
        obstacles = {"full": whole, "adapter": whole or why_no_adapter(model)}
        description |= {"obstacles": obstacles, "hasBackend": has_backend(model.device)}
        return description | {"readings": [name for name, holds in readings.items() if holds]}
    return description
