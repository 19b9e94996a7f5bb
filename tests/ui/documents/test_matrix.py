"""Opening and typing a correlation or covariance matrix in the window."""

import pytest

PAPER = "Variable,1,2,3\n1. Age,—,,\n2. Pay,.45**,—,\n3. Mood,-.20,.30*,—\n"


def test_a_student_types_a_matrix_and_checks_it_in_plane_and_algebra(start):
    user = start("data", "iris", {"data_view.mode": "samples"})
    user.click("Type a covariance matrix")
    user.type_cells(0, 0, "5", "2")
    user.type_cells(1, 1, "2")
    assert user.state.data.table.numbers.tolist() == [[5, 2], [2, 2]]
    user.click("See it in Plane")
    assert user.result.plane.eigenvalues == pytest.approx([6, 1])
    typed = user.state
    user.poke("plane", (1, 1), double=True)
    assert user.state.data == typed.data
    user.click("Edit the matrix")
    user.type_cells(0, 1, "0")
    user.click("See it in Algebra")
    assert user.result.pca.eigenvalues == pytest.approx([5, 2])
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.state.data.table.numbers.tolist() == [[5, 2], [2, 2]]


def test_a_file_opens_on_tabs_that_work_and_asks_for_n_where_it_is_needed(start, write):
    user = start("overview", "iris")
    user.drop(write(PAPER))
    assert (user.state.view, user.state.mode) == ("components", "circle")
    user.keys("Ctrl+2")
    assert user.state.mode == "correlations"
    user.keys("Ctrl+4", "Ctrl+6")
    assert "needs the sample size" in user.result.sentence
    user.type("Sample size n", "120")
    assert "Bartlett’s test gives" in user.result.sentence


def test_the_user_can_say_that_it_is_rows_or_that_rows_are_a_matrix(start, write):
    user = start("overview", "iris")
    user.drop(write(",a,b,c\na,4,1,2\nb,1,5,0\nc,2,0,6"))
    assert user.message == "It was read as a covariance matrix, and is not standardised."
    user.click("These are rows of data")
    assert len(user.result.dataset) == 3
    user.drop(write("5.5,2.5\n2.5,5.5", "bare.csv"))
    user.click("It is a covariance matrix")
    assert user.result.plane.eigenvalues == pytest.approx([8, 3])
