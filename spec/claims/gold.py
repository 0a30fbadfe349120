"""Gold's negative result on texts, and what draws change."""

from cpi import Distribution, Learner, Sample, Sentence
from cpi.learners import Learn
from spec.claims.claim import Condition, Origin, claim


def short_language(model: Distribution) -> set[int]:
    """The naturals below 8 that the model can draw."""
    return {n for n in range(8) if model.probability((str(n),))}


def misleading_text(learner: Learn, parts: int) -> Sample | None:
    """Repeat 0, 1, … in turn, each until the guess is just what was heard, or give up at 99."""
    heard: list[Sentence] = []
    for n in range(parts):
        heard.append(sentence := (str(n),))
        while short_language(learner(heard.copy())) != set(range(n + 1)):
            if heard.count(sentence) == 99:
                return None
            heard.append(sentence)
    return Sample(heard)


@claim(
    id="text-is-not-enough",
    statement="No learner identifies an infinite language and all its finite parts from every "
    "text, that is, from their sentences in any order.",
    origin=Origin.PAPER,
    place="Gold revisited, first paragraph, which cites Gold (1967)",
    hypotheses=("A text has each sentence of its language at least once, and no other.",),
    argument="Take the sentences of the infinite language in turn. Repeat each until the "
    "learner guesses just those heard so far. If it never does, it fails on that finite "
    "language. If it always does, it is wrong infinitely often on a text for the infinite one.",
    code=("cpi.MDLLearner",),
    limit=True,
)
def is_misled_by_a_text(learner: Learn, parts: int) -> bool:
    """A text for all the naturals brings the learner to guess {0}, then {0, 1}, and so on."""
    return misleading_text(learner, parts) is not None


@claim(
    id="stronger-than-gold",
    statement="The theorem is much stronger than identification in the limit: it gives the "
    "language, and the distribution too.",
    origin=Origin.PAPER,
    place="Gold revisited, sixth paragraph",
    hypotheses=("The distribution is in a listed class, and its probabilities are rational.",),
    condition=Condition(
        statement="The sentences are independent draws, and samples of total chance 0 are "
        "excused. Gold's learner must succeed on every text.",
        predicate=lambda _, truth, heard, seed: heard == Sample(truth.draws(heard.size, seed)),
    ),
    argument="List a geometric distribution, and a uniform one on each finite set of naturals. "
    "By identifies-listed-class, MDL almost surely settles on the truth, and so its language. "
    "Yet by text-is-not-enough any learner fails on some text for one of those languages.",
    survives="It concludes more than Gold asks, but from a stronger assumption on the input.",
    code=("cpi.MDLLearner",),
    limit=True,
)
def finds_the_language(learner: Learner, truth: Distribution, heard: Sample, seed: int) -> bool:
    """The guess from what was heard allows the same small naturals as the truth."""
    return short_language(learner.guess(heard)) == short_language(truth)
