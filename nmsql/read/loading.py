"""From a file to its bytes. This imports nothing heavy, so that it can be at work while Arrow is imported."""

import io
import os
from concurrent.futures import Executor
from pathlib import Path

from nmsql.read.faults import InputError
from nmsql.read.limits import TOO_PACKED, most_unpacked


class Ahead(os.PathLike[str]):
    """The path of a file that another thread is loading already."""

    def __init__(self, path: str | os.PathLike[str], executor: Executor) -> None:
        self._path, self._loading = path, [executor.submit(load, Path(path))]

    def __fspath__(self) -> str:
        return os.fspath(self._path)

    def take(self) -> bytes:
        """Once only, so that the bytes can be freed."""
        return self._loading.pop().result()


def load(path: Path) -> bytes:
    try:
        return unpacked(path.read_bytes())
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}.") from None


def unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    # ISA-L unpacks more than twice as fast as zlib.
    from isal import igzip, isal_zlib

    packed, result = io.BytesIO(data), io.BytesIO()
    try:
        with igzip.open(packed) as stream:
            while piece := stream.read(2**20):
                result.write(piece)
                if result.tell() > most_unpacked(packed.tell()):
                    raise InputError(f"{TOO_PACKED} If you trust it, unpack it first.")
    except (OSError, EOFError, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError(f"the gzip file is damaged or cut short ({error}).") from None
    return result.getvalue()
