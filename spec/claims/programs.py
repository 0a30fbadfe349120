"""What can be saved of the paper's universal learner: one for all next-token programs."""

from cpi import Distribution, Learner, Sample
from spec.claims.claim import Origin, claim
from spec.claims.identification import are_the_truth


@claim(
    id="identifies-every-total-program",
    statement="With probability 1, one computable learner settles for good on the "
    "distribution of any next-token program. All of these halt at every step.",
    origin=Origin.RECONSTRUCTED,
    place="Gold revisited, fifth paragraph, narrowed to programs of our language",
    hypotheses=(
        "Draws are independent, all come from one program, and end with probability 1.",
        "Work and the size of numbers have no limit. Python stops at limits that Lean lacks.",
        "The truth comes to be compared. Listing every code ensures that, but only after an "
        "astronomical number of draws, so in practice you supply the programs.",
    ),
    argument="The language has no `while` and no recursion, so its programs can be listed and "
    "their probabilities worked out. Each step shares a chance of at most 1, and the code "
    "decodes, so identifies-listed-class applies. The diagonal of this learner is computable, "
    "so the language cannot express every computable distribution.",
    caveat="That the learner is computable rests on Lean's compiling its definition. Unlike "
    "the counterexamples, it is not proved `Computable`.",
    code=("cpi.NextTokenProgram", "cpi.MDLLearner"),
    limit=True,
)
def names_the_program(learner: Learner, truth: Distribution, heard: Sample) -> bool:
    """From a large sample in the truth's proportions, the guess is the truth."""
    return are_the_truth([learner.guess(heard)], truth)
