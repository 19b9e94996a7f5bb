"""A photo through PCA of its patches, in no more bits than a palette takes."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.palette import BitCount
from pcaviz.core.patches import PatchCode, Patches
from pcaviz.io.table import Picture
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.views.palette.photo import PREVIEW_PIXELS, visible_in


@dataclass(frozen=True, eq=False)
class ByPatches:
    """Holds how a photo is stored by PCA of its patches, and the picture that comes back."""

    code: PatchCode
    rgb: np.ndarray
    psnr: float


def by_patches(photo: Picture, colours: int) -> ByPatches:
    """Store the photo by PCA, in no more bits than a palette of this many colours takes."""
    code = _patches_of(photo).best_code(BitCount(photo.pixels, colours).compressed)
    if photo.pixels <= PREVIEW_PIXELS:
        return _decoded_small_photo(photo, code)
    return _decoded_large_photo(photo, code)


@cached_with_owner(1)
def _patches_of(photo: Picture) -> Patches:
    return Patches(photo.rgb)


def _decoded(photo: Picture, code: PatchCode) -> ByPatches:
    """Rebuild the photo from the components and score bits that `code` allows, with its PSNR."""
    checkpoint()
    return ByPatches(code, *_patches_of(photo).decoded(code, visible_in(photo)))


# Each result is as large as the photo, so fewer are kept of a large one.
_decoded_small_photo = cached_with_owner(32)(_decoded)
_decoded_large_photo = cached_with_owner(2)(_decoded)
