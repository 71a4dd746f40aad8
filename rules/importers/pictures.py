"""An uploaded picture, made fit to keep: upright, scaled down, and without its metadata."""

from hashlib import sha256
from io import BytesIO
from typing import NamedTuple

from rules.engine.errors import Refusal

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 50_000_000
# All of a campaign's, as they are kept. Its export must be able to carry them.
MAX_ALL_BYTES = 100 * 2**20
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_LARGE, _SMALL = 2000, 900
_TOO_MANY_PIXELS = "This picture has more than 50 million pixels. Scale it down first."


class Prepared(NamedTuple):
    name: str
    large: bytes
    small: bytes


def name_of(data: bytes) -> str:
    """By its content. The name of its file could give a secret away."""
    return f"{sha256(data).hexdigest()[:20]}.webp"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("This picture is larger than 20 MB. Scale it down first.")


def prepare(data: bytes) -> Prepared:
    # Loaded late, and only in the worker process, since it takes much memory.
    from PIL import Image, ImageOps, UnidentifiedImageError

    check_size(len(data))
    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            upright = ImageOps.exif_transpose(opened)
            if upright.mode == "I;16":
                upright = upright.point(lambda shade: shade / 256)
            picture = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("This is not a PNG, JPEG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("This picture is damaged or cut short. Save it again.") from None
    picture.info.clear()
    sizes = []
    for longest in (_LARGE, _SMALL):
        picture.thumbnail((longest, longest))
        picture.save(file := BytesIO(), "WEBP", quality=78)
        sizes.append(file.getvalue())
    return Prepared(name_of(data), *sizes)
