"""Data as code."""

from pcaviz.model.code.fit import scaled
from pcaviz.model.scenes.data import DataScene
from pcaviz.model.script import Script


def script(scene: DataScene) -> Script:
    return scaled(scene.state.data, scene.dataset.values).then("""
        print("largest share of the variance", Z.var(axis=0).max() / Z.var(axis=0).sum())
        for name, values in (("as given", X), ("scaled", Z)):
            print("range and quartiles,", name)
            print(np.percentile(values, [0, 25, 50, 75, 100], axis=0).T)
    """)
