import subprocess
import sys
import time
from threading import Thread

import pytest

from polyforms import Puzzle, Watch, count, piece_set, rectangle
from tests.flexible import DOMINOES, KNOWN
from tests.puzzles import SCOTT

HEXAGON = KNOWN["hexagon 2, 6, 6"][0].with_allowed(["ambiguous"])  # 61,072 solutions
PROJECTIVE = KNOWN["projective half"][0]


def test_a_killed_count_goes_on(run, saved, tmp_path):
    words = [
        "count",
        str(saved(PROJECTIVE)),
        "--checkpoint",
        str(path := tmp_path / "work"),
        "--workers",
        "2",
    ]
    run(*words, "--timeout", 0.3)
    for _ in range(2):
        before, process = path.read_text(), subprocess.Popen([sys.executable, "-m", "tilewright", *words])
        while path.read_text() == before and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.4)
        process.kill()
        process.wait()
    answer = run(*words, "--json")[1]
    assert (answer["total"], answer["distinct"]) == (4326420, 72107)
    status, _, message = run("count", saved(SCOTT, "other.tile"), "--checkpoint", path)
    assert (status, "another puzzle" in message) == (2, True)
    path.write_text(path.read_text().replace('"total": "0x', '"total": "0x1'))
    assert "damaged" in run(*words)[2]


@pytest.mark.parametrize(
    "puzzle",
    [
        HEXAGON,
        Puzzle(rectangle(14, 14), DOMINOES),
        Puzzle(rectangle(6, 10), piece_set("tetrominoes", count=(2, 4))),
    ],
)
def test_short_runs_add_up(run, saved, tmp_path, puzzle):
    seconds, status, expected = 0.02, 3, count(puzzle)
    while status == 3:
        status, answer, _ = run(
            "count",
            saved(puzzle),
            "--checkpoint",
            tmp_path / "work",
            "--timeout",
            seconds := seconds * 1.5,
            "--json",
        )
        assert answer["total"] <= expected.total
    assert (answer["total"], answer["distinct"], answer["complete"]) == (
        expected.total,
        expected.distinct,
        True,
    )


def test_a_paused_count_waits():
    watch, found = Watch(timeout=60), []
    watch.pause()
    (thread := Thread(target=lambda: found.append(count(SCOTT, watch=watch)))).start()
    thread.join(0.3)
    assert not found
    watch.resume()
    thread.join()
    assert found[0].total == 520


def test_a_lost_worker_changes_nothing(run, saved):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as cluster:

        def kill_one():
            while cluster.scheduler.n_tasks < 12:
                time.sleep(0.02)
            cluster.workers[0].process.process._process.kill()

        (killer := Thread(target=kill_one, daemon=True)).start()
        answer = run("count", saved(PROJECTIVE), "--cluster", cluster.scheduler_address, "--json")[1]
        assert not killer.is_alive()
    assert (answer["total"], answer["distinct"]) == (4326420, 72107)


def test_the_questions(run, saved, tmp_path):
    path = saved(SCOTT)
    assert run("unique", path, "-o", tmp_path / "u.tile", "--json")[1]["proved"]
    assert run("count", tmp_path / "u.tile", "--json")[1]["total"] == 1
    assert (
        len(run("booklet", path, "-o", tmp_path / "b.pdf", "--challenges", 3, "--json")[1]["challenges"]) == 3
    )
    assert sum(run("where", path, "x", "-o", tmp_path / "x.svg", "--json")[1]["shares"]) == pytest.approx(5)
    assert run("pack", path, "--json")[1]["covered"] == 60
    assert run("solve", path, "--random", "--seed", 1) == run("solve", path, "--random", "--seed", 1)
    assert 0 < run("count", path, "--require", "no crossroads", "--json")[1]["total"] < 520
    assert [
        each["total"]
        for each in run("holes", saved(Puzzle(rectangle(3, 3), DOMINOES)), 1, "--json")[1]["positions"]
    ] == [4, 2, 0]
