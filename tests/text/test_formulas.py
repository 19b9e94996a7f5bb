"""Formulas are drawn as LaTeX would draw them, or else their fault is named."""

import re

import pytest
from ziamath.nodes import Mnode

from pcaviz.drawing.lettering import outline_of
from pcaviz.text.formulas.formula import INK, SIZE, faults_in, typeset
from pcaviz.text.prose import prose_of


def drawn(source, displayed=True):
    formula = typeset(source, displayed)
    assert formula.fault is None
    return formula


@pytest.mark.parametrize(
    ("source", "same"),
    [
        (r"a = b \tag{1}", r"a = b \hspace{1.5em}\text{(1)}"),
        (r"\tag*{A} \frac{a}{b}", r"\frac{a}{b} \hspace{1.5em}\text{A}"),
        (r"\operatorname*{arg\,max}_w", r"\underset{w}{\mathrm{arg\,max}}"),
        (r"\mathop{\mathrm{min}}_w", r"\underset{w}{\mathrm{min}}"),
        (r"\operatorname{tr} S", r"\mathrm{tr}\,S"),
        (r"\begin{split} a &= b \\ &= c \end{split}", r"\begin{align*}a&=b\\&=c\end{align*}"),
        (r"\begin{gather} a \\[2pt] bc \end{gather}", r"a \\ bc"),
        (r"\begin{equation} \frac12 \label{half} \end{equation}", r"\frac12"),
        (r"\text{95\%}", r"\text{95%}"),
        (r"95% + x", r"95\% + x"),
        ("a % a remark\n+ b", "a + b"),
        (r"\text{vari\^ancia}", r"\text{variância}"),
        (r"\text{if $x$ is}", r"\text{if }x\text{ is}"),
        (r"\mathbb{1} \mathbb R", "𝟙 ℝ"),
        (r"\mathbf x", r"\mathbf{x}"),
        (r"\big\| x", r"\big‖ x"),
    ],
)
def test_two_ways_to_write_a_formula_are_drawn_alike(source, same):
    assert drawn(source).outlines == drawn(same).outlines


def test_an_escaped_sign_in_text_is_one_glyph():
    assert drawn(r"\text{95\%\_\&\{<}").outlines.count("<path") == 7


def test_limits_are_under_an_operator_only_in_a_displayed_formula():
    source = r"\operatorname*{argmax}_{w}"
    assert drawn(source).descent > drawn(source, False).descent
    assert drawn(source).width < drawn(source, False).width


def test_the_rows_of_a_split_lie_apart():
    assert drawn(r"\begin{split} b &= b \\ &= b \end{split}").height > 1.7


def test_brackets_stretch_round_a_sum_and_a_matrix_takes_a_power():
    bracket = re.search(r"<g\b(.*?)</g>", drawn(r"\left\| \sum_i^n x \right\|").outlines)[1]
    heights = [float(y) for y in re.findall(r"[ML] \S+ (\S+)", bracket)]
    assert max(heights) - min(heights) > 2 * SIZE
    assert drawn(r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}^{-1}").height > 1.7


def test_a_bar_takes_the_colour_of_the_text():
    assert drawn(r"\overline{x}").outlines.count(INK) == 2


def test_letters_that_the_font_lacks_are_borrowed_from_another(qapp):
    source = r"\lambda_{\text{a א}}"  # the program's own font has Hebrew, on any computer
    assert "“א”" in str(typeset(source).fault)
    borrowed = typeset(source, False, outline_of)
    assert borrowed.outlines.count("<path") == 3
    assert float(re.search(r"scale\((.*?)\)", borrowed.outlines)[1]) < 1  # or a PDF blots it
    assert borrowed.width > drawn(r"\lambda_{\text{a }}").width + 0.2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (r"$\text{a \foo}$", r"no command \foo"),
        (r"$\mathfoo{x}$", r"no command \mathfoo"),
        (r"$\begin{tikzcd}a\end{tikzcd}$", "no environment tikzcd"),
        (r"$\color{bleu} x$", "no colour bleu"),
        (r"$\begin{array}{c|c}a&b\end{array}$", "Lines between"),
        ("$a &= b$", "separates columns"),
        ("$a}{b$", "braces do not pair"),
        ("$\\text{\U000e0fff\u0378}$", "No font"),
        (r"$\left(\rule{1em}{99999999em}\right)$", "too large"),
        ("$" + r"\sqrt{" * 40 + "x" + "}" * 40 + "$", "nested too deeply"),
        ("$" + r"\left(" * 40 + "x" + r"\right)" * 40 + "$", "nested too deeply"),
        (r"$ \beta $", r"shown as typed: \beta"),
    ],
)
def test_what_cannot_be_drawn_is_named(text, fault, qapp):
    (said,) = faults_in(prose_of(text), outline_of)
    assert fault in said


@pytest.mark.parametrize(
    ("opening", "closing", "depth"),
    [
        (r"\frac{1}{", "}", 16),
        (r"\sqrt{", "}", 16),
        ("x^{", "}", 16),
        (r"\phantom{", "}", 16),
        (r"{a\\", "}", 16),
        (r"\left(", r"\right)", 9),
        (r"\begin{pmatrix}", r"\end{pmatrix}", 10),
    ],
)
def test_nesting_does_not_double_the_work_at_each_level(opening, closing, depth, monkeypatch):
    made, make = [], Mnode.__init__

    def counted(node, *arguments, **options):
        made.append(node)
        assert len(made) < 6 * depth**2
        make(node, *arguments, **options)

    monkeypatch.setattr(Mnode, "__init__", counted)
    assert typeset.__wrapped__(opening * depth + "x" + closing * depth).fault is None
