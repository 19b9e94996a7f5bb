"""What the files of Stata, SPSS and R declare about their columns is believed."""

import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, PngImagePlugin
from rdata.conversion.to_r import build_r_list, build_r_object
from rdata.missing import R_FLOAT_NA
from rdata.parser import RObjectType

from pcaviz import InputError
from pcaviz.io.objects import content_of
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State

RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame(RANDOM.normal(50, 5, (20, 3)).round(1), columns=[*"abc"])
STEPS = np.tile([2.0, 5, 3, 1, 4, 3, 2, 2, 4, 3], 2)
SCALE = ["Strongly disagree", "Disagree", "Not sure", "Agree", "Strongly agree"]
DOSES = ["none", "low", "medium", "high"]


def opened(path, **options):
    return dataset_of(TableSetup.of(read(Source(path, ReadOptions(**options)))))


def r(value, **attributes):
    """Build an R object. A dictionary is a named list, and `class_` is the attribute class."""
    converter = rdata.conversion.ConverterFromPythonToR()
    if isinstance(value, rdata.parser.RObject):
        return value
    if isinstance(value, dict):
        attributes["names"] = np.array(list(value))
        kind, value = RObjectType.VEC, list(map(r, value.values()))
    else:
        plain = converter.convert_to_r_object(np.atleast_1d(value))
        kind, value = plain.info.type, plain.value
    pairs = [(converter.convert_to_r_sym(n.rstrip("_")), r(v)) for n, v in attributes.items()]
    listed = build_r_list(pairs) if pairs else None
    return build_r_object(kind, value=value, attributes=listed, is_object="class_" in attributes)


def r_frame(**more):
    columns = {name: FRAME[name].to_numpy() for name in FRAME} | more
    return r(columns, class_="data.frame", **{"row.names": np.array([f"s{n}" for n in range(20)])})


@pytest.fixture
def saved_by_r(tmp_path):
    def save(value):
        data = rdata.conversion.convert_python_to_r_data(0)
        data.object = value
        rdata.unparser.unparse_file(path := tmp_path / "a.rds", data)
        return path

    return save


def test_a_stata_integer_with_a_gap_is_a_feature(tmp_path):
    ages = pd.array([None, *RANDOM.integers(20, 70, 19)], "Int16")
    FRAME.assign(age=ages).to_stata(path := tmp_path / "a.dta", write_index=False)
    data = opened(path)
    assert (data.features, len(data), data.labels) == ([*"abc", "age"], 19, None)


def test_rs_na_does_not_hide_a_code_for_gaps(saved_by_r):
    values = FRAME["a"].to_numpy().copy()
    values[[2, 5]], values[10] = 9999, R_FLOAT_NA
    with pytest.raises(InputError, match="9999 repeats"):
        opened(saved_by_r(r_frame(a=values)))


def test_gaps_and_labels_that_haven_keeps(saved_by_r):
    kind = np.array(["haven_labelled_spss", "haven_labelled", "vctrs_vctr", "double"])
    first, second = STEPS.copy(), STEPS[::-1].copy()
    first[0], second[[1, 2]] = 9, [7, 8]
    frame = r_frame(
        p=r(first, class_=kind, na_values=9.0),
        q=r(second, class_=kind, na_range=np.array([7.0, 9])),
        arm=r(STEPS % 2, class_=kind[1:], labels=r([0.0, 1], names=np.array(["placebo", "drug"]))),
    )
    data = opened(saved_by_r(frame))
    assert (data.features, len(data)) == ([*"abcpq"], 17)
    assert data.labels.names == ["placebo", "drug"]


def test_r_frames_with_a_gap_in_a_date_and_with_matrix_columns(saved_by_r):
    days = 18262.0 + np.arange(20)
    days[1] = R_FLOAT_NA
    pair = r(FRAME[["b", "c"]].to_numpy().ravel("F"), dim=np.int32([20, 2]))
    scaled = r(FRAME["a"].to_numpy(), dim=np.int32([20, 1]))
    data = opened(saved_by_r(r_frame(a=scaled, m=pair, when=r(days, class_="Date"))))
    assert data.features == [*"abc", "m.V1", "m.V2"]
    assert_array_equal(data.values, FRAME[[*"abcbc"]])


def test_such_a_frame_is_not_passed_over_for_another(saved_by_r):
    scaled = r(FRAME["a"].to_numpy(), dim=np.int32([20, 1]))
    with pytest.raises(InputError, match="Choose from one, two"):
        opened(saved_by_r(r({"one": r_frame(a=scaled), "two": r_frame()})))


def test_r_columns_of_one_name_are_not_silently_merged(saved_by_r):
    frame = r_frame()
    frame.attributes.value[1].value[1].value[0].value[2].value = b"a"  # the third of the names
    with pytest.raises(InputError, match="share a name"):
        opened(saved_by_r(frame))


def test_the_result_of_prcomp_is_no_data(saved_by_r):
    scores = r(FRAME.to_numpy().ravel("F"), dim=np.int32([20, 3]))
    fit = r({"sdev": np.ones(3), "x": scores}, class_="prcomp")
    with pytest.raises(InputError, match="finished analysis of the class “prcomp”"):
        opened(saved_by_r(fit))
    assert_array_equal(opened(saved_by_r(r({"fit": fit, "table": r_frame()}))).values, FRAME)


def test_the_order_of_a_factor_reaches_the_legend_and_outlasts_a_lesson(saved_by_r, tmp_path):
    dose = r(np.int32([4, 2, 1, 3] * 5), levels=np.array(DOSES), class_="factor")
    data = TableSetup.of(read(Source(saved_by_r(r_frame(dose=dose)))))
    save_lesson(path := tmp_path / "a.pcaviz", Document((), screen=shown(State(), data)))
    for own in (data, read_lesson(path).screen.data):
        assert (dataset_of(own).labels.names, dataset_of(own).labels[0]) == (DOSES, "high")


def test_levels_that_were_only_sorted_take_the_natural_order():
    frame = FRAME.assign(kind=pd.Categorical(["s10", "s2"] * 10))
    assert dataset_of(TableSetup.of(content_of(frame))).labels.names == ["s2", "s10"]


def test_spss_weights_and_filters_are_no_features_and_are_said_not_to_apply(tmp_path):
    frame = FRAME.assign(name="more than eight letters", w=STEPS / 3, **{"filter_$": STEPS % 2})
    pyreadstat.write_sav(frame, path := tmp_path / "a.sav")
    with path.open("r+b") as file:
        file.seek(76)
        file.write(struct.pack("<i", 7))  # the text takes three slots
    table = read(Source(path))
    assert table.roles.features == (0, 1, 2)
    assert ["not applied" in str(note) for note in table.notes] == [True, True]


def test_the_measure_scale_makes_labelled_values_a_feature(tmp_path):
    labels = {"pain": dict(zip(range(1, 6), "vwxyz", strict=True))}
    for measure, count in (("scale", 4), ("nominal", 3)):
        pyreadstat.write_sav(
            FRAME.assign(pain=STEPS),
            path := tmp_path / "a.sav",
            variable_value_labels=labels,
            variable_measure={"pain": measure},
        )
        assert len(opened(path).features) == count


def test_not_sure_in_the_middle_of_a_scale_is_a_step(tmp_path):
    frame = pd.DataFrame({"p": STEPS, "q": STEPS[::-1], "r": np.roll(STEPS, 3)})
    labels = dict(zip(range(1, 6), SCALE, strict=True)) | {8: "Don't know"}
    pyreadstat.write_sav(
        frame, path := tmp_path / "a.sav", variable_value_labels=dict.fromkeys(frame, labels)
    )
    assert_array_equal(opened(path).values, frame)
    factors = frame.apply(lambda steps: pd.Categorical.from_codes(steps.astype(int) - 1, SCALE))
    assert_array_equal(dataset_of(TableSetup.of(content_of(factors))).values, frame)


ADOBE_RGB = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)


@pytest.mark.parametrize(
    ("chunks", "shown_as"),
    [
        ({b"cHRM": ADOBE_RGB, b"gAMA": struct.pack(">I", 45455)}, (33, 171, 84)),
        ({b"gAMA": struct.pack(">I", 100_000)}, (168, 213, 160)),
        ({b"gAMA": struct.pack(">I", 45455)}, (100, 170, 90)),
        ({b"sRGB": b"\0", b"cHRM": ADOBE_RGB}, (100, 170, 90)),
    ],
)
def test_a_pngs_primaries_and_gamma_are_applied(tmp_path, chunks, shown_as):
    info = PngImagePlugin.PngInfo()
    for chunk in chunks.items():
        info.add(*chunk)
    Image.new("RGB", (4, 4), (100, 170, 90)).save(path := tmp_path / "a.png", pnginfo=info)
    assert_allclose(read(Source(path)).rgb[0, 0], shown_as, atol=1)


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("subject0{0}.{1}", [["subject01", "subject02"], ["happy", "sad", "wink"]]),
        ("{1}{0}.png", [["happy", "sad", "wink"]]),
        ("IMG_{0}{2}.png", []),
    ],
)
def test_pictures_in_one_folder_take_their_labels_from_their_names(tmp_path, name, groups):
    for subject in (1, 2):
        for number, mood in enumerate(["happy", "sad", "wink"]):
            picture = Image.new("L", (4, 4), 40 * subject + number)
            picture.save(tmp_path / name.format(subject, mood, number), "GIF")
    table = read(Source(tmp_path))
    labels = [text for column, text in table.texts.items() if column != table.roles.row_names]
    assert [text.names for text in labels] == groups
