"""PCA and K-means, made visible. Importing this package loads no Qt."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from pcaviz.core.palette import Quantized, quantize
from pcaviz.core.pca import PCA, fit_pca
from pcaviz.support.errors import InputError

if TYPE_CHECKING:
    from pcaviz.notebook import show

__version__ = "0.2.0"
__all__ = ["PCA", "InputError", "Quantized", "fit_pca", "quantize", "show"]


def __getattr__(name: str) -> Any:
    """`show` needs most of the program, so it is imported only when it is asked for."""
    if name != "show":
        raise AttributeError(name)
    return resolve_name("pcaviz.notebook:show")
