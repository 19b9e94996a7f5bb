"""The pictures of a page. Each is stored once, however many frames show it."""

import base64
import hashlib
import io

from PIL import Image

from pcaviz.export.web.tags import Html, tag
from pcaviz.support.threads import in_parallel

FIGURE_QUALITY, PHOTO_QUALITY = 72, 85  # of the WebP compression, from 0 to 100
BATCH = 8  # so many pictures wait to be compressed side by side


class Pictures:
    """Collects pictures, and gives the markup that shows each."""

    def __init__(self) -> None:
        self._names: dict[bytes, str] = {}  # by the digest of the pixels
        self._waiting: list[tuple[str, Image.Image, int]] = []
        self._stored: list[Html] = []

    def shown(self, image: Image.Image, description: str, quality: int = FIGURE_QUALITY) -> Html:
        """Store a picture if it is new, and return an element that shows it."""
        digest = hashlib.sha256(repr(image.size).encode() + image.tobytes()).digest()
        if digest not in self._names:
            self._names[digest] = f"picture-{len(self._names) + 1}"
            self._waiting.append((self._names[digest], image, quality))
        if len(self._waiting) == BATCH:
            self._compress()
        # Unlike img, SVG's `use` can share a picture that is inside the page, and needs no script.
        return tag(
            "svg",
            "picture",
            tag("use", href=f"#{self._names[digest]}"),
            role="img",
            aria_label=description,
            viewBox=f"0 0 {image.width} {image.height}",
        )

    def store(self) -> Html:
        """Return the unseen element that holds all the pictures."""
        self._compress()
        return tag("svg", "unseen", tag("defs", "", *self._stored), aria_hidden="true")

    def _compress(self) -> None:
        self._stored += in_parallel(lambda waiting: _as_webp(*waiting), self._waiting)
        self._waiting = []


def _as_webp(name: str, image: Image.Image, quality: int) -> Html:
    """Return an SVG image element with this id, which holds the picture as WebP."""
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    address = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
    return tag("image", id=name, width=image.width, height=image.height, href=address)
