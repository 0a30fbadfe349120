"""What the theorems of `spec/lean/Statements/Programs.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "identifies-every-total-program",
        Shows.SUPPORT,
        "one learner, a definition that Lean compiles, settles on the distribution of each valid "
        "program with chance as near 1 as you like, since every next-token rule has mass at most 1 "
        "and the code of a valid program decodes, and so meets Kraft's inequality",
        [
            "one_learner_identifies_every_valid_program",
            "next_token_rules_have_mass_at_most_one",
            "programs_have_mass_at_most_one",
            "the_code_of_a_valid_program_decodes",
            "valid_programs_satisfy_kraft",
        ],
    ),
)
