"""How large an image may be, and reading one from a file."""

from pathlib import Path

from solo_desktop.core.limits import within
from solo_desktop.errors import SoloError

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MOST_BYTES = 10_000_000
# An 8K screen has 33 million. Each takes four bytes once it is unpacked.
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 30_000


def check_bytes(size: int) -> None:
    within(size, MOST_BYTES, "The image", "bytes", "Scale it down, or save it as a JPEG.")


def read_image_file(path: Path) -> bytes:
    size = path.stat().st_size
    if not path.is_file():
        raise SoloError("invalid", f"{path} is not a file. Give the path of an image.")
    check_bytes(size)
    return path.read_bytes()
