import pytest

from tests.lab import SOLVABLE, example


def test_reverse(run):
    status, answer, _ = run("lab", "reverse", 7, 2, "--json")
    assert (status, answer["moves"], answer["path"][::4]) == (0, 4, [[7, 2], [2, 7]])
    assert run("lab", "reverse", 2, 1, "--json")[:2] == (1, {"moves": None, "path": None})
    assert run("lab", "reverse", 4, 4)[0] == 2


def test_derby(run):
    assert run("lab", "derby", "--json")[1]["chances"][-1] == pytest.approx(0.723948, abs=1e-6)


@pytest.mark.parametrize(
    "kind",
    [
        "piling",
        "frames",
        "symmetric",
        "superform",
        "two-tilings",
        "train",
        "tree",
        "robot",
        "de-bruijn",
        "swap",
    ],
)
def test_each_kind_is_solved_checked_and_exported(kind, run, tmp_path):
    status, answer, _ = run("lab", kind, "-o", output := tmp_path / "solved.tile", "--json")
    assert (status, answer["solved"]) == (0, True)
    assert run("lab", "check", output, "--json")[1] == {"solved": True, "faults": []}
    assert run("export", output, "--layout", "picture", "-o", picture := tmp_path / "solved.svg")[0] == 0
    assert "<path" in picture.read_text()


def test_settings_and_statuses(run, saved):
    assert (
        len(run("lab", "de-bruijn", "--set", "length=4", "--set", "inverting=no", "--json")[1]["cycle"]) == 16
    )
    assert run("lab", "superform", "--set", "most-cells=8", "--json")[:2] == (1, {"solved": False})
    assert run("lab", "solve", saved(SOLVABLE["pairs"]), "--timeout", 0)[0] == 3
    assert 'did you mean "length"' in run("lab", "de-bruijn", "--set", "lenght=4")[2]
    assert "lab solve" in run("count", saved(SOLVABLE["pairs"]))[2]


def test_a_way_of_moves_is_listed(run, saved):
    answer = run("lab", "solve", saved(example("swap-solved")), "--json")[1]
    assert (answer["moves"], len(answer["path"]), answer["path"][-1]) == (11, 12, answer["placed"])


@pytest.mark.parametrize("name", ["marked-tetrominoes", "frames", "runes"])
def test_pieces_are_cut(name, run, saved, tmp_path):
    assert run("export", saved(example(name)), "-o", cut := tmp_path / "cut.svg")[0] == 0
    assert cut.read_text().partition('id="pieces"')[2].partition("</g>")[0].count("<path") == (
        24 if name == "frames" else 12
    )
