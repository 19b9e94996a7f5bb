"""The tables of numbers that go with a saved figure of Palette."""

from pcaviz.io.palettes import hex_of
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.views.palette.result import AgainstPcaResult, PaletteResult, QualityResult, StepsResult


def palette_numbers(result: PaletteResult) -> Tables:
    """Return the table of the palette's colours, with each one's share of the pixels."""
    palette = result.picture.palette
    codes = [hex_of(colour) for colour in palette.colours]
    return {"palette": number_table("colour", codes, ["share"], palette.shares)}


def steps_numbers(result: StepsResult) -> Tables:
    """Return the palette, and the cost at each iteration."""
    costs = [iteration.assigned_cost for iteration in result.run]
    table = number_table("iteration", range(len(costs)), ["cost"], costs)
    return palette_numbers(result) | {"costs": table}


def quality_numbers(result: QualityResult) -> Tables:
    """Return the palette, and the PSNR at each K."""
    return palette_numbers(result) | _psnr_table("quality", "K", result.curve)


def against_pca_numbers(result: AgainstPcaResult) -> Tables:
    """Return the palette, the PSNR at each K, and PCA's PSNR at each number of bits."""
    return quality_numbers(result) | _psnr_table("patches", "bits", result.patch_curve)


def _psnr_table(name: str, heading: str, curve: dict[int, float]) -> Tables:
    """Return a curve as a named table, or nothing if it has no points yet."""
    if not curve:
        return {}
    return {name: number_table(heading, list(curve), ["PSNR"], list(curve.values()))}
