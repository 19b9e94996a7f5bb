"""Draws the gallery's pictures in resources/thumbnails. Run it from the project's root."""

import numpy as np
from PIL import Image, ImageOps
from PySide6.QtGui import QImage, QPainter

from pcaviz.cli.qt import start_without_window
from pcaviz.drawing.area import Area
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import Frame, box_around, with_equal_scales
from pcaviz.drawing.surface import Surface
from pcaviz.drawing.theme import THEMES
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.state.opening import open_sample

WIDTH, HEIGHT = 288, 180


def scatter(data, path):
    """Save a scatter plot of a table's two features, or else of its first two scores."""
    dataset = dataset_of(data)
    points = (
        dataset.values if len(dataset.features) == 2 else fit(data).transform(dataset.values, 2)
    )
    labels = dataset.labels
    colours = tuple(f"class {n}" for n in range(len(labels.names))) if labels else ("data",)
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    image.fill(THEMES["light"].panel)
    frame = Frame(Area(0, 0, WIDTH, HEIGHT), with_equal_scales(box_around(points), WIDTH / HEIGHT))
    with QPainter(image) as painter:
        dots = Dots(points, colours, labels and labels.codes, 11 if len(points) < 100 else 8)
        dots.paint(Surface(painter, THEMES["light"], 1, on_screen=False), frame)
    image.save(path)


start_without_window()
for key, sample in SAMPLES.items():
    content, path = open_sample(key), f"resources/thumbnails/{key}.png"
    if sample.slot == "table":
        scatter(content, path)
        continue
    if sample.slot == "images":
        pixels = np.block([list(line) for line in content.table.numbers[:15].reshape(3, 5, 28, 28)])
    else:
        pixels = content.rgb
    ImageOps.fit(Image.fromarray(pixels), (WIDTH, HEIGHT), centering=(0.5, 0.15)).save(path)
