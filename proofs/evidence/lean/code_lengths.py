"""What the theorems of `spec/lean/Statements/CodeLengths.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "ceiling-code-is-prefix-free",
        Shows.SUPPORT,
        "the length is the least k with p·2^k ≥ 1, the lengths obey Kraft's inequality, and "
        "Shannon's code has them, is prefix-free and decodes, for every finite distribution",
        [
            "code_length_is_least",
            "code_lengths_satisfy_kraft",
            "shannon_code_has_the_ceiling_lengths",
            "shannon_code_is_prefix_free",
            "shannon_code_decodes",
        ],
    ),
    Proof(
        "ceiling-code-is-optimal",
        Shows.COUNTEREXAMPLE,
        "on (9/10, 1/10) the ceiling code averages 13/10 bits, and another prefix code 1",
        ["the_ceiling_code_is_not_optimal"],
    ),
    Proof(
        "accurate-models-code-shorter",
        Shows.SUPPORT,
        "for every finite rational truth, lower divergence means lower mean ideal length among "
        "models that allow its sentences, and the truth's is below that of any other model",
        [
            "lower_divergence_is_shorter_mean_ideal_length",
            "the_truth_has_the_least_mean_ideal_length",
            "every_table_has_a_sample_in_proportion",
        ],
    ),
    Proof(
        "simple-then-accurate",
        Shows.SUPPORT,
        "at mean ideal lengths, a cheaper wrong model that allows every true sentence leads until "
        "the crossover and never from there on, for every finite rational truth",
        ["the_truth_overtakes_a_cheaper_model", "every_table_has_a_sample_in_proportion"],
    ),
    Proof(
        "accurate-models-code-shorter",
        Shows.EXCEPTION,
        "under ceilings, a fair coin codes (1/3, 2/3) more briefly on average than the truth does; "
        "and at ideal lengths, 0.75 codes a bias of 0.9 more briefly than 0.99 does",
        [
            "under_ceilings_a_wrong_model_codes_shorter",
            "a_nearer_bias_can_have_a_longer_mean_ideal_length",
        ],
    ),
    Proof(
        "ceiling-mdl-identifies",
        Shows.COUNTEREXAMPLE,
        "under ceilings, whatever the two models cost, a fair coin beats (1/3, 2/3) on its own "
        "data from some draw on for ever, with chance as near 1 as you like",
        ["under_ceilings_a_fair_coin_beats_the_truth_for_ever"],
    ),
    Proof(
        "mdl-equals-map",
        Shows.EXCEPTION,
        "under ceilings, some sample is shorter with a fair coin but likelier with (1/3, 2/3)",
        ["under_ceilings_the_shorter_model_can_be_less_probable"],
    ),
    Proof(
        "three-factors",
        Shows.EXCEPTION,
        "under ceilings the saving is 1 bit for every q above 0 and up to 1/2",
        ["under_ceilings_every_rate_up_to_a_half_saves_one_bit"],
    ),
)
