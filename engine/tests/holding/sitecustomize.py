"""With this folder in PYTHONPATH, training waits at its sixth checkpoint for as long as `<checkpoint>.hold` exists.

A tiny model would else finish before a slow test had interrupted it.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

HELD_AT = 6

written: Counter[str] = Counter()


def hold(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "os.rename" or not str(arguments[0]).endswith(".partial"):
        return
    target = str(arguments[1])
    written[target] += 1
    while written[target] == HELD_AT and Path(f"{target}.hold").exists():
        time.sleep(0.01)


sys.addaudithook(hold)
