"""The manual's examples run, its links lead somewhere, and its limits are the code's."""

import doctest
import re
import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest
from command_line import gridlink

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in blocks(page):
        if language == "console":
            for line in re.findall(r"^\$ gridlink (.*)", text, re.M):
                result = gridlink(*shlex.split(line, comments=True))
                # `check` answers 1 for a level that cannot be won.
                assert result.status in ((0, 1) if line.startswith("check") else (0,)), (line, result.err)
        elif text.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names = example.globs
        else:
            exec(text, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_pictures_are_those_that_the_pages_show():
    shown = {name for page in PAGES for name in re.findall(r"images/([\w.-]+)", page.read_text("utf-8"))}
    assert shown == {picture.name for picture in (ROOT / "docs" / "images").iterdir()}


def test_stated_limits_are_those_of_the_code():
    table = (ROOT / "docs" / "limits.md").read_text("utf-8")
    limits = re.findall(r"\| ([\d,]+) ?(KiB|MiB)?[^|]*\| `([\w.]+)` \|", table)
    assert len(limits) == table.count("` |\n")
    names = [f"limits.{name}" for name in vars(resolve_name("gridlink.limits")) if not name.startswith("__")]
    assert sorted(constant for _, _, constant in limits) == sorted(names)
    for number, unit, constant in limits:
        stated = int(number.replace(",", "")) * {"": 1, "KiB": 2**10, "MiB": 2**20}[unit]
        assert resolve_name(f"gridlink.{constant}") == stated, constant
