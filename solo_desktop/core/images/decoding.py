"""The one place where images are decoded. Pillow is slow to import, so import this when needed."""

import io
import struct
from typing import NamedTuple

from PIL import Image, ImageOps

from solo_desktop.core.images.limits import LONGEST_SIDE, MOST_PIXELS, check_bytes
from solo_desktop.errors import SoloError

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
# Some clients refuse a reply of over 1 MB, and base64 adds a third. Models refuse a longer side
# once a conversation holds many images.
_AGENT_BYTES, _AGENT_SIDE = 700_000, 2000
_JPEG_QUALITY = 85

# A GIF can make Pillow set memory aside before we are told its size.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS


class Encoded(NamedTuple):
    data: bytes
    kind: str
    """png, jpeg, gif or webp."""
    width: int
    height: int


class Pixels(NamedTuple):
    rgba: bytes
    width: int
    height: int
    full_width: int
    full_height: int


def checked(data: bytes) -> Encoded:
    """Refuses anything that could not be shown."""
    check_bytes(len(data))
    image, kind = _decoded(data)
    return Encoded(data, kind, image.width, image.height)


def pixels(data: bytes, most_pixels: int) -> Pixels:
    """A larger image is scaled down. Of an animation, this is the first frame."""
    full, _ = _decoded(data)
    image = _scaled(full, (most_pixels / (full.width * full.height)) ** 0.5).convert("RGBA")
    return Pixels(image.tobytes(), image.width, image.height, full.width, full.height)


def for_an_agent(data: bytes) -> Encoded:
    """The image itself if every client takes it, else a smaller copy."""
    image, kind = _decoded(data)
    if len(data) <= _AGENT_BYTES and max(image.size) <= _AGENT_SIDE:
        return Encoded(data, kind, image.width, image.height)
    image = _scaled(image, _AGENT_SIDE / max(image.size))
    # PNG keeps a screenshot's text sharp, so it is tried first.
    smaller = _encoded(image, "png")
    while len(smaller.data) > _AGENT_BYTES:
        smaller, image = _encoded(image, "jpeg"), _scaled(image, 0.75)
    return smaller


def _decoded(data: bytes) -> tuple[Image.Image, str]:
    """The size is read from the header, and checked before any pixel is unpacked."""
    too_large = SoloError(
        "too_large",
        f"The image has more than {MOST_PIXELS // 10**6} million pixels, or a side of more than "
        f"{LONGEST_SIDE:,}. Scale it down.",
    )
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
            raise too_large
        # Pillow calls the JPEGs of some cameras MPO.
        kind = (image.format or "").lower().replace("mpo", "jpeg")
        ImageOps.exif_transpose(image, in_place=True)
        return image, kind
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, struct.error) as error:
        message = "That is not a PNG, JPEG, GIF or WebP image, or it is damaged."
        raise SoloError("invalid", message) from error


def _scaled(image: Image.Image, factor: float) -> Image.Image:
    if image.mode not in ("RGB", "RGBA"):
        image = image.convert("RGBA")
    if factor >= 1:
        return image
    size = max(1, int(image.width * factor)), max(1, int(image.height * factor))
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _encoded(image: Image.Image, kind: str) -> Encoded:
    if kind == "jpeg":
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    output = io.BytesIO()
    image.save(output, kind, quality=_JPEG_QUALITY)
    return Encoded(output.getvalue(), kind, image.width, image.height)
