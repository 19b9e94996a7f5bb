"""The pictures of a page. Each is stored once, however many frames show it."""

import base64
import hashlib
import io

from PIL import Image, ImageOps

from pcaviz.export.web.tags import Html, tag
from pcaviz.support.threads import in_parallel

FIGURE_QUALITY, PHOTO_QUALITY = 72, 85  # of the WebP compression, from 0 to 100
BATCH = 8  # so many pictures wait to be compressed side by side
MARGIN = 20  # pixels of white that are kept above and below a figure
Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Pictures:
    """Collects a page's pictures, and compresses them."""

    def __init__(self) -> None:
        self._names: dict[bytes, str] = {}  # by the digest of the pixels
        self._waiting: list[tuple[str, Image.Image, int]] = []
        self._stored: list[Html] = []

    def add(self, image: Image.Image, quality: int = FIGURE_QUALITY) -> str:
        """Store a picture if it is new, and return its name in the page."""
        digest = hashlib.sha256(repr(image.size).encode() + image.tobytes()).digest()
        if digest not in self._names:
            self._names[digest] = f"picture-{len(self._names) + 1}"
            self._waiting.append((self._names[digest], image, quality))
        if len(self._waiting) == BATCH:
            self._compress()
        return self._names[digest]

    def store(self) -> Html:
        """Return the unseen element that holds all the pictures."""
        self._compress()
        return tag("svg", "unseen", tag("defs", "", *self._stored), aria_hidden="true")

    def _compress(self) -> None:
        self._stored += in_parallel(lambda waiting: _as_webp(*waiting), self._waiting)
        self._waiting = []


def picture_html(name: str, part: Box, description: str) -> Html:
    """Return an element that shows a part of a stored picture."""
    left, top, right, bottom = part
    # Unlike img, SVG's `use` can share a picture that is inside the page, and needs no script.
    return tag(
        "svg",
        "picture",
        tag("use", href=f"#{name}"),
        role="img",
        aria_label=description,
        viewBox=f"{left} {top} {right - left} {bottom - top}",
    )


def inked_part(images: list[Image.Image]) -> Box:
    """Return the whole width of some figures, less any broad white bands that all of them have."""
    width, height = images[0].size
    boxes = [box for image in images if (box := ImageOps.invert(image).getbbox())]
    top = min((box[1] for box in boxes), default=0) - MARGIN
    bottom = max((box[3] for box in boxes), default=height) + MARGIN
    if bottom - top > 0.9 * height:  # a plot then keeps its size when its answer is shown
        return 0, 0, width, height
    return 0, max(top, 0), width, min(bottom, height)


def _as_webp(name: str, image: Image.Image, quality: int) -> Html:
    """Return an SVG image element with this id, which holds the picture as WebP."""
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    address = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
    return tag("image", id=name, width=image.width, height=image.height, href=address)
