from pcaviz.workspace.workspace import Workspace


def test_a_change_after_undo_leaves_nothing_to_redo():
    workspace = Workspace()
    workspace.set("palette.k", 3)
    workspace.undo()
    workspace.set("palette.k", 7)
    assert not workspace.can_redo
    workspace.redo()
    assert workspace.state.palette.k == 7
