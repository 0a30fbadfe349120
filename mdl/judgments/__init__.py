"""The judgment experiment: stimuli, presentation lists, analysis and power.

Warnings go to standard error, the HTML report and the JSON key `warnings`. They cover an empty or
`NA` rating, unequal cells, and a cell with no rating, which leaves no score. A rating off the
scale, or an unknown role or answer, is an error that gives its line. So is a repeated response,
unless you pass `--average-repeats` or the rows differ in a column `item`.

A correlation needs three points and values that vary. Otherwise there is a warning, or an error if
none is left. If over a tenth of resamples have an empty cell, a warning replaces the bootstrap.

Last rows of the predictions such as `Total` or `Mean` are left out if each number is within 1% of
the sum, mean or median of the others. In a wide file with no predictions, such a column is left out
if it sums up the others in every row, to one decimal place, and there is a warning either way. `SD`
and `SE` are left out unless they hold only whole numbers.
"""

from mdl.judgments.ratings.predictions import read_predictions
from mdl.judgments.ratings.rating import Layout, Rating, Ratings
from mdl.judgments.ratings.rating_files import read_ratings
from mdl.judgments.ratings.scores import Score, score_ratings
from mdl.judgments.statistics.analysis import analyse
from mdl.judgments.statistics.participants import Exclusion
from mdl.judgments.statistics.power import Effect, Power, simulate_power
from mdl.judgments.statistics.results import Analysis
from mdl.judgments.statistics.significance import WilliamsTest, correlation_p_value, williams_test
from mdl.judgments.statistics.simulation import Raters, simulate_ratings
from mdl.judgments.statistics.tidy import save_scores, save_trials
from mdl.judgments.stimuli.checks import Problem, check_stimuli
from mdl.judgments.stimuli.design import Trial, build_lists, latin_square
from mdl.judgments.stimuli.quadruplets import Stimulus, builtin_stimuli, read_stimuli

__all__ = [
    "Analysis",
    "Effect",
    "Exclusion",
    "Layout",
    "Power",
    "Problem",
    "Raters",
    "Rating",
    "Ratings",
    "Score",
    "Stimulus",
    "Trial",
    "WilliamsTest",
    "analyse",
    "build_lists",
    "builtin_stimuli",
    "check_stimuli",
    "correlation_p_value",
    "latin_square",
    "read_predictions",
    "read_ratings",
    "read_stimuli",
    "save_scores",
    "save_trials",
    "score_ratings",
    "simulate_power",
    "simulate_ratings",
    "williams_test",
]
