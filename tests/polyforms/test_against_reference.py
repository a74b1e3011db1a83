from hypothesis import given, settings

from polyforms import Watch, count, solutions
from polyforms.pieces.placements import placements
from polyforms.tiling.cover import around_placed, whole_cover
from polyforms.tiling.tightest import Tightest
from polyforms.tiling.verify import faults
from tests import reference
from tests.puzzles import small_puzzles


@settings(max_examples=250)
@given(small_puzzles())
def test_the_kernels_find_what_the_reference_does(puzzle):
    for piece in puzzle.pieces:
        assert set(map(tuple, placements(puzzle.board, piece).tolist())) == reference.placements(
            puzzle.board, piece
        )
    expected, listed = reference.search(puzzle), list(solutions(puzzle))
    assert len(listed) == count(puzzle).total == len(expected)
    assert set(map(reference.as_set, listed)) == expected
    assert not any(faults(puzzle, tiling) for tiling in listed[:3])
    assert len(list(solutions(puzzle, distinct=True))) == count(puzzle).distinct
    cover = around_placed(whole_cover(puzzle, Watch()), puzzle)
    if cover.is_worth_searching:
        search = Tightest(cover, listing=False)
        while not search.done:
            search.advance(50)
        assert search.total == len(expected)


@settings(max_examples=150)
@given(small_puzzles(free=True).filter(lambda puzzle: not puzzle.board.parts().any()))
def test_distinct_counts(puzzle):
    found = reference.search(puzzle)
    # Rolling finds bent symmetries of thin boards too, which no rigid motion has.
    is_solid = (
        len(set(puzzle.board.plan.rows) - {"\n", "#", "?"}) == 0 and puzzle.board.plan.lattice.sides != 3
    )
    expected = reference.distinct(puzzle, found)
    assert count(puzzle).distinct == expected if is_solid else count(puzzle).distinct <= expected
