"""An aerial photo as the ground of a map: turned to north, cut to the frame, and pale enough to draw on."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from barnsite.files.pictures import open_picture
from barnsite.geo.backdrop import Photo

_PIXELS_PER_POINT = 2
_PALENESS = 0.5


def photo_svg(photo: Photo, corners: Sequence[Sequence[float]], width: float, height: float) -> str:
    """`corners` are the photo's own, in points on the page."""
    upper_left, upper_right, lower_left = np.array(corners) * _PIXELS_PER_POINT
    picture = open_picture(photo.content, "JPEG", "PNG").convert("RGB")
    picture = picture.reduce(max(int(picture.width / np.hypot(*(upper_right - upper_left))), 1))
    across, down = (upper_right - upper_left) / picture.width, (lower_left - upper_left) / picture.height
    to_photo = np.linalg.inv([[across[0], down[0], upper_left[0]], [across[1], down[1], upper_left[1]], [0, 0, 1]])
    size = round(width * _PIXELS_PER_POINT), round(height * _PIXELS_PER_POINT)
    framed = picture.transform(
        size, Image.Transform.AFFINE, to_photo[:2].ravel().tolist(), Image.Resampling.BICUBIC, fillcolor="white"
    )
    content = io.BytesIO()
    Image.blend(framed, Image.new("RGB", size, "white"), _PALENESS).save(content, "JPEG", quality=80)
    address = f"data:image/jpeg;base64,{base64.b64encode(content.getvalue()).decode()}"
    return f'<image width="{width:g}" height="{height:g}" preserveAspectRatio="none" href="{address}"/>'
