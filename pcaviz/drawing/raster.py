"""Pictures as marks. Only the part in view is converted, so a huge photo costs no more."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage

from pcaviz.drawing.frame import Frame
from pcaviz.drawing.surface import Surface

Window = tuple[slice, slice]
CRISP_FROM = 2.5  # from this magnification, pixels are squares


def opaque(rgb: np.ndarray) -> np.ndarray:
    """Convert RGB bytes to RGBA, with full opacity."""
    return np.concatenate([rgb, np.full((*rgb.shape[:-1], 1), 255, np.uint8)], axis=-1)


def rgba_lookup(table: np.ndarray, indices: np.ndarray) -> np.ndarray:
    """Return `table[indices]` for a table of RGBA bytes.

    It moves four bytes at a time, for speed.
    """
    words = np.ascontiguousarray(table).view(np.uint32)[:, 0].take(indices)
    return words[..., None].view(np.uint8)


def image_of(pixels: np.ndarray, table: np.ndarray | None = None) -> QImage:
    """Copy HxWx3 or HxWx4 bytes, or HxW indices into an RGBA table, into a new QImage."""
    pixels, formats = np.ascontiguousarray(pixels), QImage.Format
    form = {(): formats.Format_Indexed8, (3,): formats.Format_RGB888, (4,): formats.Format_RGBA8888}
    height, width = pixels.shape[:2]
    image = QImage(pixels.data, width, height, pixels[0].nbytes, form[pixels.shape[2:]])
    if table is not None:
        image.setColorTable((table @ [1 << 16, 1 << 8, 1, 1 << 24]).tolist())
    clear = image.hasAlphaChannel()
    return image.convertToFormat(
        formats.Format_ARGB32_Premultiplied if clear else formats.Format_RGB32
    )


@dataclass(frozen=True)
class Raster:
    """A mark that draws pixels, each `stride` data units square, from (0, 0) with y downwards."""

    pixels: np.ndarray
    stride: int = 1
    table: np.ndarray | None = None  # RGBA rows, if the pixels are bytes that stand for them
    part: Callable[[Window], np.ndarray] | None = None  # works out a part of the pixels when needed
    alpha: np.ndarray | None = None
    left: float = 0  # nothing is painted to the left of this

    def paint(self, surface: Surface, frame: Frame) -> None:
        height, width = self.pixels.shape[:2]
        left, right, bottom, top = (edge / self.stride for edge in frame.box)
        x0 = max(math.floor(left), round(self.left / self.stride))
        x1 = min(math.ceil(right), width)
        y0, y1 = max(math.floor(top), 0), min(math.ceil(bottom), height)
        if x1 <= x0 or y1 <= y0:
            return
        zoom = abs(float(frame.scale[0])) * self.stride * surface.resolution
        step = max(1, int((1 if surface.on_screen else 0.5) / zoom))
        window = np.s_[y0:y1:step, x0:x1:step]
        pixels = self.part(window) if self.part else _compact(self.pixels[window])
        if self.alpha is None:
            image = image_of(pixels, self.table)
        else:
            colours = pixels if self.table is None else rgba_lookup(self.table, pixels)
            image = image_of(np.dstack([colours[..., :3], self.alpha[window]]))
        corners = frame.to_page(np.array([[x0, y0], [x1, y1]]) * self.stride)
        if not surface.on_screen:
            image = _for_file(image, zoom * step)
        place = QRectF(QPointF(*corners[0]), QPointF(*corners[1]))
        surface.picture(place, image, smooth=zoom < CRISP_FROM)


def _compact(pixels: np.ndarray) -> np.ndarray:
    """Copy thinned-out pixels into one block, a whole pixel at a time, which is far faster."""
    if pixels.ndim == 2 or pixels.strides[2] != 1 or pixels.strides[1] == pixels.shape[2]:
        return pixels
    return np.ascontiguousarray(pixels.view(f"V{pixels.shape[2]}")).view(np.uint8)


def _for_file(image: QImage, zoom: float) -> QImage:
    """Resize an image for a saved file, in which each of its pixels covers `zoom` pixels.

    Viewers blur what they enlarge, so small pictures are enlarged here. Large ones are shrunk.
    """
    if zoom >= CRISP_FROM:
        return image.scaled(image.size() * min(round(zoom), 32))
    if zoom < 1:
        size = (image.size() * zoom).expandedTo(image.size() / max(image.width(), image.height()))
        return image.scaled(
            size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    return image
