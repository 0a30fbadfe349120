"""What the theorems of `spec/lean/Statements/Noise.lean` show of each claim."""

from proofs.check import Shows
from proofs.evidence.lean.proof import Proof

PROOFS = (
    Proof(
        "clean-model-survives-noise",
        Shows.SUPPORT,
        "a model with noise has mass at most 1, so in a listed class of pairs MDL identifies what "
        "is heard, and the clean model too if every pair that sounds the same at no greater cost "
        "shares it; that is so if all pairs have one noise with 2·edits + strays < 1",
        [
            "mdl_identifies_the_clean_model_behind_known_light_noise",
            "models_that_sound_the_same_under_one_light_noise_are_equal",
            "mdl_identifies_the_clean_model_of_the_cheapest_pair",
            "mdl_identifies_the_noisy_distribution",
            "noise_keeps_mass_at_most_one",
            "only_a_neighbour_can_be_edited_into_a_sentence",
        ],
    ),
    Proof(
        "clean-model-survives-noise",
        Shows.EXCEPTION,
        "two pairs of model and noise give one distribution, so no learner finds both clean models",
        ["two_clean_models_can_sound_the_same"],
    ),
)
