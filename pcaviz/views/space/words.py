"""The sentence and the read-outs of each tab of Space."""

from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import SHARE_TOLERANCE, number, share_kept, tr
from pcaviz.views.space.result import FlattenResult, TiltResult


def flatten_sentence(result: FlattenResult) -> str:
    """Say how much of the variance the best line or plane keeps and loses."""
    shares = _kept_and_lost(result.best_share)
    if result.k == 1:
        return tr("The best line keeps {kept} of the variance, and loses {lost}.", **shares)
    return tr("The best plane keeps {kept} of the variance, and loses {lost}.", **shares)


def flatten_readouts(result: FlattenResult) -> Readouts:
    """List the shares of the variance that are kept and lost, and the eigenvalues."""
    eigenvalues = "\n".join(map(number, result.pca.eigenvalues))
    return _share_readouts(result.best_share) | {"eigenvalues": (tr("Eigenvalues"), eigenvalues)}


def tilt_sentence(result: TiltResult) -> str:
    """Say what the user's plane keeps and loses, and what the best keeps once it is revealed."""
    shares = _kept_and_lost(result.users_share)
    sentence = tr("Your plane keeps {kept} of the variance, and loses {lost}.", **shares)
    if result.state.space.revealed:
        sentence += " " + tr("No plane keeps more than {kept}.", kept=share_kept(result.best_share))
    return sentence


def tilt_readouts(result: TiltResult) -> Readouts:
    """List what the user's plane keeps and loses, and what the best keeps once it is revealed."""
    readouts = _share_readouts(result.users_share)
    if result.state.space.revealed:
        readouts["best"] = tr("The best plane"), share_kept(result.best_share)
    return readouts


def _share_readouts(kept: float) -> Readouts:
    shares = _kept_and_lost(kept)
    return {
        "kept": (tr("Variance kept"), shares["kept"]),
        "lost": (tr("Variance lost"), shares["lost"]),
    }


def _kept_and_lost(kept: float) -> dict[str, str]:
    """Write a share and the rest as percentages. A loss within rounding error counts as 0."""
    lost = 1 - kept
    return {"kept": share_kept(kept), "lost": share_kept(lost if lost > SHARE_TOLERANCE else 0)}
