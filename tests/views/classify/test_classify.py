"""Classify, in the window."""


def test_classify_says_when_there_are_no_labels(start):
    app = start("classify", "iris")
    assert app.readout("No PCA").split()[0] == app.readout("k = 4").split()[0]
    app.choose("Data", "Ring")
    assert app.canvas.shown is None
    assert "needs labels" in app.canvas.accessibleDescription()
