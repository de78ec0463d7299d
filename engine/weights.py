"""Finds a model's files, on disk or on the Hugging Face Hub, and names their content."""

import hashlib
import threading
from pathlib import Path

from huggingface_hub import constants, errors, snapshot_download

from protocol import Failure, InputProblem, report

WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja", "*.tiktoken"]
OTHER_FORMATS = ["onnx/*", "openvino/*", "original/*", "consolidated*", "checkpoint-*"]
LARGEST_HASHED_FILE = 1 << 30


def locate(name: str, with_code: bool) -> tuple[Path, str]:
    """The model's folder, and a name that changes whenever its files do."""
    if Path(name).is_dir():
        return Path(name), _digest(Path(name))
    if name.startswith((".", "/", "~")) or Path(name).exists():
        raise InputProblem(f"hf:{name} is not a folder.")
    folder = _download(name, with_code)
    return folder, f"{name}@{folder.name}"


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for pattern in WANTED for path in folder.glob(pattern)):
        status = path.stat()
        is_small = status.st_size <= LARGEST_HASHED_FILE
        digest.update(path.name.encode())
        digest.update(path.read_bytes() if is_small else f"{status.st_size} {status.st_mtime_ns}".encode())
    return digest.hexdigest()[:32]


def _download(name: str, with_code: bool) -> Path:
    ended = threading.Event()
    watcher = threading.Thread(target=_watch_download, args=(name, ended))
    watcher.start()
    try:
        wanted = [*WANTED, "*.py"] if with_code else WANTED
        return Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=OTHER_FORMATS))
    except Exception as error:
        raise _explain(name, error) from error
    finally:
        ended.set()
        watcher.join()


def _watch_download(name: str, ended: threading.Event) -> None:
    blobs = Path(constants.HF_HUB_CACHE) / f"models--{name.replace('/', '--')}" / "blobs"
    while not ended.wait(1):
        try:
            size = sum(blob.stat().st_size for blob in blobs.iterdir())
        except OSError:
            continue
        report(phase=f"Downloading {name}", detail=f"{size >> 20} MB")


def _explain(name: str, error: Exception) -> Exception:
    cause = error.__cause__ or error
    if isinstance(error, errors.GatedRepoError) or isinstance(cause, errors.GatedRepoError):
        return InputProblem(f"hf:{name} is gated. Accept its terms on huggingface.co, and set HF_TOKEN.")
    statuses = {getattr(getattr(link, "response", None), "status_code", None) for link in (error, cause)}
    if isinstance(error, errors.HFValidationError) or statuses & {401, 403, 404}:
        return InputProblem(
            f"hf:{name} is neither a folder nor a model that the Hugging Face Hub offers. "
            "Check the spelling, and set HF_TOKEN if it is private."
        )
    reason = (str(cause).strip() or type(cause).__name__).splitlines()[0].rstrip(".")
    return Failure(f"Could not download hf:{name}: {reason}. Check the network and the free disk space, and try again.")
