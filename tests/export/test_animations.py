"""Saved animations, read back from each format."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pcaviz.export.animation_files import save_animation
from pcaviz.export.gif import write_gif
from pcaviz.export.scene_beats import beats_of_scene
from pcaviz.export.shots import shots_of
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import result_of
from pcaviz.reports import paper as papers
from pcaviz.reports.animation import END_PAUSE_MS, FRAME_MS, Beat, beats_of_play
from pcaviz.reports.paper import ANIMATIONS, Paper, usual_dpi
from pcaviz.support.errors import InputError
from pcaviz.support.progress import Interrupted, watched_by
from tests.lecture import CHOICE, scene
from tests.states import state_of

pytestmark = pytest.mark.usefixtures("qapp")
PAPER = Paper((8, 4.5), 50)


@pytest.fixture
def beats():
    """Give a short animation, in which the centres make their first move."""
    steps = (state_of("clusters", "blobs", {"clusters.step": step}) for step in (1, 2))
    return [Beat(state, PageText(), 8 * FRAME_MS) for state in steps]


def frames_in(folder):
    return [np.asarray(Image.open(path).convert("RGB"), int) for path in sorted(folder.iterdir())]


def gif_frames(file):
    """Return a GIF's pictures, each as many times as it lasts frames."""
    with Image.open(file) as gif:
        return [
            np.asarray(frame.convert("RGB"), int)
            for frame in ImageSequence.Iterator(gif)
            for _ in range(frame.info["duration"] // FRAME_MS)
        ]


def test_a_gif_and_a_pdf_have_the_frames_of_the_folder(beats, tmp_path):
    for form in ("png-frames", "gif", "pdf-frames"):
        save_animation(tmp_path / form, beats, PAPER, form)
    exact, gif = frames_in(tmp_path / "png-frames"), gif_frames(tmp_path / "gif")
    assert np.shape(exact) == np.shape(gif) == (16, 225, 400, 3)
    assert len({frame.tobytes() for frame in exact}) == 9
    assert np.abs(np.subtract(exact, gif)).max() < 24
    still = (np.diff(exact, axis=0) == 0).all(axis=3)
    assert not np.diff(gif, axis=0)[still].any()  # so nothing flickers
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "pdf-frames").read_bytes())) == 16


def test_a_gif_keeps_a_few_colours_exactly_and_frames_that_repeat():
    pixels = np.random.default_rng(0).integers(0, 6, (2, 30, 40, 3), np.uint8) * 50
    pictures = [Image.fromarray(pixels[n]).convert("RGBA") for n in (0, 0, 1)]
    write_gif(file := io.BytesIO(), [(picture, FRAME_MS) for picture in pictures])
    assert np.array_equal(gif_frames(file), pixels[[0, 0, 1]])
    assert Image.open(file).info["loop"] == 0


def test_an_mp4_is_h264_in_yuv420p_with_even_sides_and_true_colours(beats, tmp_path):
    av = pytest.importorskip("av")
    for form in ("png-frames", "mp4"):
        save_animation(tmp_path / form, beats, PAPER, form)
    with av.open(str(tmp_path / "mp4")) as film:
        stream = film.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 25)
        frames = [frame.to_ndarray(format="rgb24") for frame in film.decode(stream)]
    assert np.abs(np.array(frames_in(tmp_path / "png-frames"))[:, :224] - frames).mean() < 3


def test_play_ends_with_a_pause_and_its_axes_stay_put():
    rings = state_of("clusters", "rings", {"clusters.start": "random", "clusters.borders": True})
    beats = beats_of_play(result_of(rings), PageText())
    assert (beats[-1].state, beats[-1].milliseconds) == (beats[-2].state, END_PAUSE_MS)
    shots = list(shots_of(beats, PAPER))
    assert sum(shot.frames for shot in shots) == sum(beat.frames for beat in beats)
    assert len({shot.page.parts[-1].frame for shot in shots}) == 1


def test_a_scene_goes_through_its_lines_its_answer_and_its_stops():
    fields = {"caption": "- one\n- two", "builds": True, "question": CHOICE, "stops": (60, 20)}
    beats = beats_of_scene(scene("Beat", "plane", "cloud", {"plane.mode": "beat"}, **fields))
    assert [(b.wording.lines_held, b.wording.answered, b.state.plane.angle) for b in beats] == [
        (1, False, 110),
        (0, False, 110),
        (0, True, 110),
        (0, True, 60),
        (0, True, 20),
        (0, True, 20),
    ]
    assert {beat.wording.title for beat in beats} == {"Beat"}


@pytest.mark.parametrize("form", ["gif", "pdf-frames", "png-frames"])
def test_cancelling_leaves_the_earlier_file_and_nothing_else(form, beats, tmp_path):
    def cancel_late(done):
        if done and done > 0.7:
            raise Interrupted

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    save_animation(tmp_path / "old", beats[:1], PAPER, form)
    before = contents()
    with watched_by(cancel_late), pytest.raises(Interrupted):
        save_animation(tmp_path / "old", beats, PAPER, form)
    assert contents() == before


def test_frames_replace_earlier_frames_but_never_other_files(beats, tmp_path):
    for some in (beats, beats[:1]):
        save_animation(tmp_path / "frames", some, PAPER, "png-frames")
    assert len(list(tmp_path.rglob("*"))) == 1 + 8
    (tmp_path / "frames" / "talk.tex").write_text("mine")
    with pytest.raises(InputError, match="taken by other files"):
        save_animation(tmp_path / "frames", beats, PAPER, "png-frames")
    assert len(list(tmp_path.rglob("*"))) == 1 + 9


def test_what_cannot_be_saved_is_refused_at_once(beats, tmp_path, monkeypatch):
    monkeypatch.setattr(papers, "find_spec", lambda name: None)
    crowd = state_of("components", "mnist", {"data.subset.count": 4000})
    for some, paper, form, reason in (
        (beats * 200, PAPER, "gif", "at most 120 seconds"),
        (beats, replace(PAPER, dpi=600), "gif", "3,?840 × 2,?160"),
        (beats, PAPER, "mp4", "pip install av"),
        ([Beat(crowd, PageText(), 100_000)], PAPER, "pdf-frames", "300 MB"),
    ):
        with pytest.raises(InputError, match=reason):
            save_animation(tmp_path / "film", some, paper, form)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("form", ANIMATIONS)
def test_a_slide_is_full_hd(form):
    assert Paper(dpi=usual_dpi(form, Paper.size)).pixels == (1920, 1080)
