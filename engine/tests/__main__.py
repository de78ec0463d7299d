"""`python -m tests FOLDER` reads the cases in FOLDER/cases.json, and writes FOLDER/figures.json."""

import json
import os
import sys
from pathlib import Path

from .hub import serve


def main(folder: Path) -> None:
    fetched: list[str] = []
    # The Hub's client reads these as it is imported.
    os.environ.update(HF_ENDPOINT=serve(folder, fetched), HF_HUB_CACHE=str(folder / "cache"), HF_HUB_OFFLINE="0")
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_IMPLICIT_TOKEN="1", no_proxy="127.0.0.1")
    from . import conversations, devices, embedders, judging, models, networks, refusals

    cases = json.loads((folder / "cases.json").read_text())
    measured = {name: networks.measure(models.ARCHITECTURES[name], folder / name) for name in cases["networks"]}
    llama = models.open_model(folder / "llama")
    figures = {
        "networks": measured,
        "prompts": {
            name: conversations.measure_prompts(conversations.with_family(llama, name)) for name in cases["prompts"]
        },
        "replies": [
            conversations.reply_to(conversations.with_family(llama, family), script, request)
            for family, script, request in cases["replies"]
        ],
        "devices": {name: devices.measure(name) for name in cases["devices"]},
        "embedders": embedders.measure(folder),
        "judge": judging.measure(folder / "judge"),
        "hub": {
            name: refusals.measure(folder / "llama", name, changes, fetched) for name, changes in cases["hub"].items()
        },
    }
    (folder / "figures.json").write_text(json.dumps(figures))


main(Path(sys.argv[1]))
