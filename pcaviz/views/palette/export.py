"""The captions and the tables of numbers that go with a saved figure of Palette."""

from pcaviz.io.palettes import hex_of
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.views.palette.result import PaletteResult


def numbers(result: PaletteResult) -> Tables:
    palette = result.picture.palette
    tables = {
        "palette": number_table(
            "colour", list(map(hex_of, palette.colours)), ["share"], palette.shares
        )
    }
    curves = {"quality": ("K", result.curve), "patches": ("bits", result.patch_curve)}
    for name, (x, curve) in curves.items():
        if curve:
            tables[name] = number_table(x, list(curve), ["PSNR"], list(curve.values()))
    if costs := [iteration.assigned_cost for iteration in result.run]:
        tables["costs"] = number_table("iteration", range(len(costs)), ["cost"], costs)
    return tables
