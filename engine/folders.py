"""Replaces folders so that a kill at any moment leaves the old one or the new one, whole."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from protocol import Failure


def replace_folder(folder: Path, write: Callable[[Path], None]) -> None:
    """No rename replaces a folder, so the old one stands aside until the new one has its name."""
    recover_folder(folder)
    draft, previous = _beside(folder)
    try:
        draft.mkdir(parents=True)
        write(draft)
        if folder.is_dir():
            folder.rename(previous)
        draft.rename(folder)
    except OSError as error:
        raise Failure(f"Cannot write {folder}: {error.strerror}. Check the disk's free space.") from error
    finally:
        recover_folder(folder)


def recover_folder(folder: Path) -> None:
    """Undoes a replacement that was cut short, and frees its disk space. Several processes may do this at once."""
    draft, previous = _beside(folder)
    # This fails where the folder is in its place, as well as where nothing stands aside.
    with suppress(OSError):
        previous.rename(folder)
    shutil.rmtree(draft, ignore_errors=True)
    if folder.exists():
        shutil.rmtree(previous, ignore_errors=True)


def _beside(folder: Path) -> tuple[Path, Path]:
    return folder.with_name(f".{folder.name}.partial"), folder.with_name(f".{folder.name}.previous")
