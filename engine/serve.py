"""Lacuna's engine: tensor work for one parent process, a request at a time."""

import importlib
import signal
import traceback
from typing import Any

from protocol import Failure, InputProblem, Json, is_out_of_memory, listen, send

# Each operation is a function of the loaded model and the request's arguments. Modules load when first needed.
OPERATIONS = {
    "describe": "description",
    "score": "scoring",
    "generate": "generation",
    "embed": "embedding",
    "entail": "entailment",
    "train": "training",
    "export": "training",
    "trace": "tracing",
}


def handle(request: Json, models: dict[int, Any]) -> Any:
    operation = request["operation"]
    if operation == "hardware":
        return importlib.import_module("hardware").describe()
    # Every request names its model in full, so a restarted engine needs no history.
    model = request["model"]
    if operation == "unload":
        if models.pop(model["handle"], None) is not None:
            importlib.import_module("hardware").release()
        return None
    if model["handle"] not in models:
        models[model["handle"]] = importlib.import_module("loading").load(model)
    function = getattr(importlib.import_module(OPERATIONS[operation]), operation)
    return function(models[model["handle"]], **request["arguments"])


def main() -> None:
    # Ctrl-C reaches the whole process group. The parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests = listen()
    models: dict[int, Any] = {}
    while True:
        request = requests.get()
        try:
            send({"result": handle(request, models)})
        except (InputProblem, Failure) as error:
            send({"error": str(error), "isInput": isinstance(error, InputProblem)})
        except ModuleNotFoundError as error:
            send({"error": f'The engine\'s Python has no "{error.name}". Run "lacuna doctor".'})
        except Exception as error:
            traceback.print_exc()
            message = f"The engine could not {request['operation']}: {type(error).__name__}: {error}"
            send({"error": message, "isMemory": is_out_of_memory(error)})


if __name__ == "__main__":
    main()
