"""The proposers. Each gets effort in proportion to its share, for as long as it has work."""

from functools import partial
from typing import NamedTuple

from cpi.sample import Sample
from cpi.search.finite_state.merging import deterministic_automata
from cpi.search.finite_state.ngrams import ngrams
from cpi.search.finite_state.splitting import many_states
from cpi.search.finite_state.thinning import few_states
from cpi.search.finite_state.topologies import AutomatonTopology, HiddenMarkovTopology
from cpi.search.grammars.proposer import grammars
from cpi.search.naturals import geometrics, mixtures, stopping_programs
from cpi.search.patience import FEW_DRAWS
from cpi.search.programs.proposer import programs
from cpi.search.proposer import Proposer
from cpi.search.tables import tables

_MOST_LETTERS = 12
"""Languages that count or copy have few tokens, and those with phrases have many. A guess."""


class Entry(NamedTuple):
    """A proposer, the family that it proposes, and its share of the effort."""

    family: str
    proposer: Proposer
    share: float = 1
    for_words: float = 1
    """A factor on the share, where the tokens are many enough to be words."""
    for_few: float = 1
    """Another, where the draws are too few to pay for many weights."""

    def share_on(self, sample: Sample) -> float:
        """Its share of the effort on this sample."""
        share = self.share * (self.for_words if len(sample.alphabet) > _MOST_LETTERS else 1)
        return share * (self.for_few if sample.size <= FEW_DRAWS else 1)


PROPOSERS = (
    Entry("ngram", ngrams),
    Entry("automaton", deterministic_automata),
    Entry("table", tables),
    Entry("program", programs, share=2, for_words=1 / 4, for_few=3),
    Entry("automaton", partial(few_states, AutomatonTopology)),
    Entry("hmm", partial(few_states, HiddenMarkovTopology), share=0.3),
    Entry("automaton", partial(many_states, AutomatonTopology), for_few=1 / 2),
    Entry("hmm", partial(many_states, HiddenMarkovTopology), for_few=1 / 2),
    Entry("geometric", geometrics),
    Entry("mixture", mixtures),
    Entry("stopping", stopping_programs),
    Entry("grammar", grammars, share=2, for_words=2, for_few=2),
)
"""The order breaks ties. Programs and grammars have one proposer each where finite-state models
have several, so their shares are larger. On few draws, those of the two take about equal time."""
COMPILED = programs, grammars
"""Those that load the compiler as soon as they start."""
