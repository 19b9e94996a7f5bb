"""PCA and K-means, made visible. Importing this package loads no Qt."""

from pcaviz.core.errors import InputError
from pcaviz.core.palette import Quantized, quantize
from pcaviz.core.pca import PCA, fit_pca

__version__ = "0.1.0"
__all__ = ["PCA", "InputError", "Quantized", "fit_pca", "quantize"]
