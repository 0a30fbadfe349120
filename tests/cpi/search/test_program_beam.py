import pytest

from cpi import Program, Sample, diff
from cpi.search.effort import finished
from cpi.search.programs.beam import Beam
from cpi.search.programs.fitting import fitted
from cpi.search.programs.proposer import _excerpt
from cpi.search.proposer import Search

COUNTS, WORD = "n ~ geometric(1/3) from 1; m ~ geometric(1/2) from 1;", "('a' [1/2] | 'b' [1/2])"


@pytest.mark.parametrize(
    ("text", "width"),
    [
        pytest.param(f"n ~ geometric(1/3) from 1; 'a'^n x={WORD}^n x", 2, id="a tied count"),
        pytest.param(f"{COUNTS} x={WORD}^n 'c' y={WORD}^m x y", 2, id="two kept strings"),
        pytest.param(f"{COUNTS} x={WORD}^n ('c' x)^m", 4, id="a kept string within another"),
    ],
)
def test_a_narrow_beam_finds(text, width):
    truth = Program(text=text)
    search = Search(Sample(truth.draws(3000, seed=0)))
    branch = finished(Beam(_excerpt(search.encoded), width).run())[0]
    [found] = [item for item in fitted([branch], search) if isinstance(item, Program)]
    assert diff(found, truth).verdict != "different"
