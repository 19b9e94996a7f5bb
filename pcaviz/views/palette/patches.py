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
    code: PatchCode
    rgb: np.ndarray
    psnr: float


def by_patches(photo: Picture, colours: int) -> ByPatches:
    code = _patches(photo).best_code(BitCount(photo.pixels, colours).compressed)
    return (_of_small_photo if photo.pixels <= PREVIEW_PIXELS else _of_large_photo)(photo, code)


@cached_with_owner(1)
def _patches(photo: Picture) -> Patches:
    return Patches(photo.rgb)


def _decoded(photo: Picture, code: PatchCode) -> ByPatches:
    checkpoint()
    return ByPatches(code, *_patches(photo).decoded(code, visible_in(photo)))


_of_small_photo = cached_with_owner(32)(_decoded)
_of_large_photo = cached_with_owner(2)(_decoded)
