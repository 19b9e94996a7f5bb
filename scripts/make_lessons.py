"""Writes the sample lessons in resources/lessons. Run it from the project's root."""

from dataclasses import replace
from pathlib import Path

from pcaviz.model.lessons.lesson import Document, Scene
from pcaviz.model.lessons.lesson_file import save_lesson
from pcaviz.model.lessons.question import Question
from pcaviz.model.state.opening import open_sample, shown
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS

samples = {}
PROJECTION = ("arrows", "line", "reconstructed", "dashes")


def scene(title, caption, sample, view, data=(), own=(), **settings):
    content = samples.setdefault(sample, samples.get(sample) or open_sample(sample))
    changes = {f"data.{path}": value for path, value in dict(data).items()}
    changes |= {f"{VIEWS[view].settings}.{name}": value for name, value in settings.items()}
    state = shown(State(), content, view).updated(changes)
    return replace(Scene.of(state, title, caption), **dict(own))


LESSONS = {
    "plane": [
        scene(
            "Find the best line",
            "",
            "cloud",
            "plane",
            own={
                "question": Question(
                    "Which line keeps the most variance?",
                    explanation="Keeping the most and losing the least are the same goal, since"
                    " the sum is always {sum}.",
                    hidden=frozenset({"pane/angle"}),
                    shown=frozenset({"number/kept", "number/lost", "number/sum", "number/units"}),
                    guess=True,
                )
            },
            mode="beat",
        ),
        scene(
            "That line is PC1",
            r"It is the eigenvector with the largest eigenvalue: $C v_1 = \lambda_1 v_1$.",
            "cloud",
            "plane",
            own={"numbers": True},
        ),
        scene(
            "The recipe",
            "From the raw points to their reconstruction.",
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
            "",
            "classes",
            "plane",
            own={
                "question": Question(
                    "If only PC1 is kept, can the two classes still be told apart?",
                    ("Yes, easily", "Partly", "Hardly at all"),
                    2,
                    "They differ along PC2, which is the part that gets dropped.",
                    frozenset({"sentence", *(f"plane.layers/{layer}" for layer in PROJECTION)}),
                )
            },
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
            "When can you read every digit?",
            "mnist",
            "reconstruct",
            {"k": 2},
            own={"stops": (10, 30, 100)},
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
            "Points pick a centre, and centres follow their points.",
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
            "Each pixel is a point in RGB. Drag the cube to turn it.",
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
