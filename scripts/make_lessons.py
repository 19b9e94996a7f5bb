"""Writes the sample lessons in resources/lessons. Run it from the project's root."""

from pathlib import Path

from pcaviz.model.lessons.lesson import Document, Scene
from pcaviz.model.lessons.lesson_file import save_lesson
from pcaviz.model.state.opening import open_sample, shown
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS

samples = {}


def scene(title, caption, sample, view, data=(), **settings):
    content = samples.setdefault(sample, samples.get(sample) or open_sample(sample))
    changes = {f"data.{path}": value for path, value in dict(data).items()}
    changes |= {f"{VIEWS[view].settings}.{name}": value for name, value in settings.items()}
    return Scene.of(shown(State(), content, view).updated(changes), title, caption)


LESSONS = {
    "plane": [
        scene(
            "Find the best line",
            "Turn the line until it keeps as much variance as it can.",
            "cloud",
            "plane",
            mode="beat",
        ),
        scene(
            "That line is PC1",
            "Keeping the most and losing the least are the same goal, since the sum is fixed.",
            "cloud",
            "plane",
            mode="beat",
            angle=33,
            revealed=True,
        ),
        scene(
            "The recipe",
            "Press Next to go from the raw points to their reconstruction.",
            "cloud",
            "plane",
            mode="steps",
        ),
        scene(
            "Every point has a say",
            "Drag a point. The further out it goes, the harder it pulls.",
            "cloud",
            "plane",
            layers=frozenset({"mean", "arrows", "ellipse"}),
        ),
        scene(
            "It is not regression",
            "Each line wins by its own measure of error.",
            "cloud",
            "plane",
            mode="regression",
        ),
        scene(
            "One outlier can take over",
            "Right-click the stray point to delete it, and PC1 swings back.",
            "outlier",
            "plane",
        ),
        scene(
            "Units matter", "In kilograms and metres, PC1 is simply the weight.", "units", "plane"
        ),
        scene(
            "So standardise",
            "With equal spreads, height and weight count alike.",
            "units",
            "plane",
            {"preparation.scale": "standardize"},
        ),
        scene(
            "Variance is not meaning",
            "The two classes differ along PC2, which is the part that gets dropped.",
            "classes",
            "plane",
        ),
    ],
    "digits": [
        scene(
            "A digit is 784 numbers",
            "With no components, the best guess for any image is the mean.",
            "mnist",
            "reconstruct",
            {"k": 0},
        ),
        scene(
            "Add components",
            "Move the slider, or press Play. When can you read every digit?",
            "mnist",
            "reconstruct",
            {"k": 10},
        ),
        scene(
            "What is being added",
            "Each component is itself an image, from broad shapes to fine detail.",
            "mnist",
            "reconstruct",
            {"k": 23},
            mode="eigen",
        ),
        scene(
            "One image, step by step",
            "Most of the shape arrives early. Click a small picture to go to its k.",
            "mnist",
            "reconstruct",
            mode="one",
            chosen=3,
        ),
        scene(
            "How many are enough?",
            "The eigenvalues fall fast, so about a fifth of the components keep 95%.",
            "mnist",
            "components",
            {"k": 154},
            mode="scree",
        ),
        scene(
            "Two scores make a map",
            "Zeros and ones part at once. Fours, sevens and nines need more components.",
            "mnist",
            "components",
        ),
        scene(
            "Dropping components drops noise",
            "Too few blur the digits, and too many bring the noise back.",
            "mnist",
            "reconstruct",
            {"k": 60},
            noise=0.3,
        ),
        scene(
            "Try your own",
            "Draw a digit. Right-click to clear it, and draw something that is not one.",
            "mnist",
            "reconstruct",
            {"k": 30},
            mode="draw",
        ),
    ],
    "colours": [
        scene(
            "Assign, then move",
            "Press Next. Points pick a centre, and centres follow their points.",
            "blobs",
            "clusters",
            step=0,
            lines=True,
            start="kmeans++",
        ),
        scene(
            "How many clusters?",
            "The bend and the silhouette agree here. On real data they often do not.",
            "blobs",
            "clusters",
            mode="elbow",
        ),
        scene(
            "Where it fails",
            "Borders are always straight, so no start can separate these rings.",
            "rings",
            "clusters",
        ),
        scene(
            "Pixels are points too",
            "Each pixel is a point in RGB. Press Play, and drag the cube to turn it.",
            "astronaut",
            "palette",
            mode="steps",
            k=8,
        ),
        scene(
            "A palette saves bits",
            "Sixteen colours need four bits a pixel in place of twenty-four.",
            "coffee",
            "palette",
        ),
        scene(
            "Smooth shades suffer most",
            "Drag the edge across the sky.",
            "rocket",
            "palette",
            show="wipe",
            k=8,
        ),
        scene(
            "What each bit buys",
            "Every doubling of K adds one bit for each pixel.",
            "coffee",
            "palette",
            mode="quality",
        ),
        scene(
            "K-means or PCA?",
            "Neighbouring pixels are alike. PCA of patches makes use of that, and a palette"
            " cannot.",
            "coffee",
            "palette",
            mode="pca",
            k=4,
        ),
    ],
}

for name, scenes in LESSONS.items():
    save_lesson(Path(f"resources/lessons/{name}.pcaviz"), Document(tuple(scenes)))
