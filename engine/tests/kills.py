"""`python -m tests.kills MODEL FOLDER` trains on from what each possible kill would leave, into FOLDER/kills.json."""

import json
import shutil
import sys
from pathlib import Path

from loading import Loaded
from processes import Processes
from protocol import Json
from training import Training

from .capacity import PLAN
from .models import open_model

CHANGES = {"os.mkdir", "os.remove", "os.rename", "os.rmdir"}
STEPS = [{"examples": [0, 1], "anchors": [at % 2], "learningRate": 1e-3} for at in range(4)]


class Counted(Training):
    def __init__(self, model: Loaded, out: Path) -> None:
        places = {"folder": out / "adapter", "checkpoint": out / "checkpoint"}
        own = {"steps": STEPS, "checkpointSeconds": 0, "full": False, "gradientCheckpointing": False}
        super().__init__(model, PLAN | places | own, Processes(model.device))
        self.taken = 0

    def _take(self, step: Json) -> bool:
        self.taken += 1
        return super()._take(step)


def copy_before_each_change(model: Loaded, out: Path) -> list[Path]:
    """Trains into `out`, and gives the states that this folder went through."""
    copies: list[Path] = []
    is_watching = True

    def copy(event: str, _: object) -> None:
        nonlocal is_watching
        if is_watching and event in CHANGES:
            is_watching = False
            copies.append(shutil.copytree(out, out.with_name(f"killed-{len(copies)}")))
            is_watching = True

    sys.addaudithook(copy)
    Counted(model, out).run()
    is_watching = False
    return [*copies, out]


def go_on(model: Loaded, out: Path) -> Json:
    training = Counted(model, out)
    training.run()
    return {"folder": str(out), "steps": training.taken}


def main(model: Loaded, folder: Path) -> None:
    first, out = folder / "first", folder / "watched"
    Counted(model, first).run()
    # As in a second round, there is an adapter to replace.
    shutil.copytree(first / "adapter", out / "adapter")
    states = copy_before_each_change(model, out)
    (folder / "kills.json").write_text(json.dumps([go_on(model, state) for state in states]))


if __name__ == "__main__":
    main(open_model(sys.argv[1]), Path(sys.argv[2]))
