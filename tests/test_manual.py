"""Runs the manual. A block with a name after its language is a file for the commands to use."""

import re
import shlex
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

import polyforms
from tests.puzzles import SIX_BY_TEN

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCKS = {name: re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```", text, re.M | re.S) for name, text in PAGES.items()}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(each[0] in ("sh", "python") for each in BLOCKS[page])]
)
def test_its_commands_and_code_run(page, run, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _, name, body in (block for blocks in BLOCKS.values() for block in blocks):
        if name:
            saved(body, name)
    for language, _, body in BLOCKS[page]:
        if language == "python":
            exec(body, {})
        for line in re.findall(r"^(?:uv run )?tilewright +([^#\s].*?)(?:  +#.*)?$", body, re.M) * (
            language == "sh"
        ):
            status, _, errors = run(*shlex.split(line))
            assert (status, errors) == (0, ""), line


@pytest.mark.parametrize("page", PAGES)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", PAGES[page]):
        path = (ROOT if page == "README.md" else ROOT / "docs") / (target or page)
        assert path.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text("utf-8").lower()


def test_the_library_is_described():
    for name in polyforms.__all__:
        assert f"`{name}" in PAGES["library.md"]
        assert getattr(polyforms, name).__doc__, name


def test_boards_and_tilings_draw_themselves():
    shown = SIX_BY_TEN.board, SIX_BY_TEN, polyforms.solve(SIX_BY_TEN), next(polyforms.solutions(SIX_BY_TEN))
    names = [{each.text for each in fromstring(value._repr_svg_()).findall(".//{*}text")} for value in shown]
    assert names == [set(), set(), set("FILNPTUVWXYZ"), set("FILNPTUVWXYZ")]
