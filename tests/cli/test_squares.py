from tests.cutting.reading import finished_pieces, read
from tests.puzzles import DUIJVESTIJN


def test_analyze_color_and_cut(run, tmp_path):
    (found,) = run("squares", "analyze", DUIJVESTIJN, "-o", path := tmp_path / "d.tile", "--json")[1][
        "dissections"
    ]
    assert (found["order"], found["simple"], found["crosses"], found["squares"][1]) == (
        21,
        True,
        0,
        [50, 0, 35],
    )
    assert run("color", path, "--colors", 4, "-o", path)[0] == 0
    assert run("color", path, "--check", "--json")[1]["proper"]
    run("export", path, "-o", tmp_path / "d.svg", "--size", 224, "--gap", 0, "--names")
    sides = sorted(round(piece.area**0.5, 2) for piece in finished_pieces(read(tmp_path / "d.svg"), 0.2))
    assert sides == sorted(2 * size for _, _, size in found["squares"])


def test_a_file_of_codes(run, saved):
    status, answer, message = run(
        "squares", "analyze", saved(f"\ufeffTitle\r\n(2,1)(2)\r\n{DUIJVESTIJN}", "codes.txt"), "--json"
    )
    assert (status, len(answer["dissections"]), "line 2" in message) == (0, 1, True)
    assert run("squares", "analyze", "(2,1)(2)")[0] == 2


def test_enumerating_and_quilts(run):
    assert [
        run("squares", "enumerate", "--order", order, "--json")[1]["count"] for order in (1, 5, 8, 9)
    ] == [0, 0, 0, 2]
    assert sorted(size for _, _, size in run("quilt", 13, "--json")[1]["squares"]) == [
        1,
        1,
        2,
        2,
        2,
        3,
        3,
        4,
        6,
        6,
        7,
    ]
    assert run("quilt", 1000)[0] == run("squares", "enumerate", "--order", 40)[0] == 2
