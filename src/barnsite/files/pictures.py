"""Opening a picture that may be damaged, or made to fill the memory."""

import io
import warnings

from PIL import Image

from barnsite.core.words import listed

MOST_PIXELS = 40_000_000
_GLANCE = (256, 256)


def open_picture(content: bytes, *formats: str) -> Image.Image:
    """With all its pixels read. Raises `ValueError`, with a whole sentence."""
    return _opened(content, formats, whole=True)[0]


def describe_photo(content: bytes) -> tuple[str, int, int]:
    """The media type, width and height of a sound JPEG or PNG. Raises `ValueError`, with a whole sentence."""
    picture, (width, height) = _opened(content, ("JPEG", "PNG"), whole=False)
    return "image/png" if picture.format == "PNG" else "image/jpeg", width, height


def _opened(content: bytes, formats: tuple[str, ...], *, whole: bool) -> tuple[Image.Image, tuple[int, int]]:
    too_large = f"The picture has more than the limit of {MOST_PIXELS:,} pixels."
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=formats)
            size = picture.size
            if size[0] * size[1] <= MOST_PIXELS:
                if not whole:
                    picture.draft(None, _GLANCE)  # a JPEG is then read to its end in a fraction of the time
                picture.load()
                return picture, size
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError, TypeError, LookupError, ArithmeticError):
        raise ValueError(f"This is no {listed(formats, 'or')} picture, or it is damaged.") from None
    raise ValueError(too_large)
