"""Converts Qt's images to arrays."""

import numpy as np
from PySide6.QtGui import QImage


def pixels_of(image):
    """Return a QImage's red, green and blue as integers, in an array of height x width x 3."""
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(plain.constBits()).reshape(plain.height(), -1, 4)[..., :3].astype(int)
