import pytest

from tests.puzzles import HAPPIEST, SADDEST, SCOTT, lettered


def test_color_then_check(run, saved, tmp_path):
    status, answer, _ = run(
        "color",
        saved(lettered(HAPPIEST)),
        "--colors",
        3,
        "--strict",
        "--balanced",
        "-o",
        out := tmp_path / "o.tile",
        "--json",
    )
    assert (status, sorted(answer["coloring"])) == (0, [1] * 4 + [2] * 4 + [3] * 4)
    assert run("color", out, "--check", "--json")[1] == {"proper": True, "strict": True, "balanced": True}
    status, _, message = run("color", out, "--colors", 2)
    assert (status, "has color 3" in message) == (2, True)


def test_no_coloring(run, saved):
    assert run("color", saved(lettered(SADDEST)), "--colors", 4, "--balanced", "--json")[:2] == (
        1,
        {"coloring": None},
    )
    assert "no placed pieces" in run("color", saved(SCOTT), "--colors", 4)[2]


def test_census_and_convexity(run, saved):
    answer = run("census", saved(SCOTT), "--json")[1]
    assert answer["tilings"] == answer["4"]["proper"] == 65
    assert run("convexity", saved(SCOTT), "--json")[1]["pieces"]["X"]["area"] == pytest.approx(5 / 7)
