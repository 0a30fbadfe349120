"""What the theorems of `spec/lean/Statements/Gold.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "text-is-not-enough",
        Shows.SUPPORT,
        "any learner, computable or not, fails on a text for a countably infinite language or on a "
        "text for a finite part of it",
        ["no_learner_learns_an_infinite_language_and_its_finite_parts_from_text"],
    ),
    Proof(
        "stronger-than-gold",
        Shows.SUPPORT,
        "in any listed class, MDL settles on the distribution and its language with chance as near "
        "1 as you like, and one such class has all the naturals and each finite set of them",
        ["mdl_learns_the_language_of_every_listed_model", "mdl_learns_golds_languages_from_draws"],
    ),
    Proof(
        "stronger-than-gold",
        Shows.EXCEPTION,
        "in that class, every learner fails to settle on some model's language from some text",
        ["every_learner_fails_on_a_text_for_a_listed_model"],
    ),
)
