"""Qt's images as arrays."""

import numpy as np
from PySide6.QtGui import QImage


def pixels_of(image):
    """HxWx3 whole numbers."""
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(plain.constBits()).reshape(plain.height(), -1, 4)[..., :3].astype(int)
