import Spec.Noise
/-! # Errorful input -/
namespace LimitLearn.Statement

/-! **Support for `clean-model-survives-noise`:** a model with noise has mass at most 1, so in a
listed class of pairs MDL identifies what is heard, and the clean model too if every pair that
sounds the same at no greater cost shares it; that is so if all pairs have one noise with 2·edits +
strays < 1. -/

/-- So the finite sum in `Noise.wrap` leaves out no sentence. -/
def only_a_neighbour_can_be_edited_into_a_sentence : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (noise : Noise τ) (y x : List τ),
    noise.edit y x ≠ 0 → y ∈ noise.neighbours x

def noise_keeps_mass_at_most_one : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (noise : Noise τ) (p : List τ → Rat),
    noise.Valid → IsModel p → IsModel (noise.wrap p)

/-- The distribution of what is heard is always identified. -/
def mdl_identifies_the_noisy_distribution : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (C : Class (List τ)) (noise : Nat → Noise τ) (reach truth : Nat)
    (proposed : List (List τ) → List Nat), (∀ i, IsModel (C.model i) ∧ (noise i).Valid) → C.Kraft →
    Identifies ((C.under noise).mdl reach proposed) ((C.under noise).model truth)

-- Main theorem.
/-- **So is the clean model**, if every pair that sounds the same and costs no more shares it. -/
def mdl_identifies_the_clean_model_of_the_cheapest_pair : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (C : Class (List τ)) (noise : Nat → Noise τ) (reach truth : Nat)
    (proposed : List (List τ) → List Nat), (∀ i, IsModel (C.model i) ∧ (noise i).Valid) → C.Kraft →
    (∀ i, (C.under noise).model i = (C.under noise).model truth → C.bits i ≤ C.bits truth →
      C.model i = C.model truth) →
    EventuallyAlways ((C.under noise).model truth) fun seen =>
      C.cleanGuess noise reach proposed seen = C.model truth

/-- Noise is light if a draw is likelier to be left alone than to be edited. -/
def models_that_sound_the_same_under_one_light_noise_are_equal : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (noise : Noise τ) (p q : List τ → Rat),
    noise.Valid → noise.edits < 1 - noise.edits - noise.strays → IsModel p → IsModel q →
    noise.wrap p = noise.wrap q → p = q

-- Main theorem.
/-- **So the condition holds if the noise is known and light**: every pair has that one noise. -/
def mdl_identifies_the_clean_model_behind_known_light_noise : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (C : Class (List τ)) (noise : Noise τ) (reach truth : Nat)
    (proposed : List (List τ) → List Nat), (∀ i, IsModel (C.model i)) → C.Kraft →
    noise.Valid → noise.edits < 1 - noise.edits - noise.strays →
    EventuallyAlways (noise.wrap (C.model truth)) fun seen =>
      C.cleanGuess (fun _ => noise) reach proposed seen = C.model truth

/-! **Exception to `clean-model-survives-noise`:** two pairs of model and noise give one
distribution, so no learner finds both clean models. -/

-- Main theorem.
/-- One speaker means only `a`, and slips 3 times in 10. A second makes no errors, but intends the
sentences that the first produces by mistake. No learner finds the clean model of both. -/
def two_clean_models_can_sound_the_same : Prop :=
  let terse := Table.probability [(["a"], 1)]
  let varied := Table.probability [([], 1 / 10), (["a"], 4 / 5), (["a", "a"], 1 / 10)]
  (slips (3 / 10)).wrap terse = (slips 0).wrap varied ∧ ∀ learner : Learner (List String),
    ¬ (EventuallyAlways ((slips (3 / 10)).wrap terse) (learner · = terse) ∧
      EventuallyAlways ((slips 0).wrap varied) (learner · = varied))

end LimitLearn.Statement
