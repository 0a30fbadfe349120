import Statements.Noise
import Proofs.Noise
import Theorems.Identification
/-! # The proof of each statement in `Statements.Noise` -/
namespace LimitLearn

theorem only_a_neighbour_can_be_edited_into_a_sentence :
    Statement.only_a_neighbour_can_be_edited_into_a_sentence :=
  fun _ _ _ => Noise.mem_neighbours

theorem noise_keeps_mass_at_most_one : Statement.noise_keeps_mass_at_most_one :=
  fun _ _ => Noise.wrap_isModel

theorem mdl_identifies_the_noisy_distribution : Statement.mdl_identifies_the_noisy_distribution :=
  fun C noise reach truth proposed valid kraft =>
    the_mdl_learner_identifies_every_listed_model (C.under noise) reach truth proposed
      (fun i => Noise.wrap_isModel (valid i).2 (valid i).1) kraft

theorem mdl_identifies_the_clean_model_of_the_cheapest_pair :
    Statement.mdl_identifies_the_clean_model_of_the_cheapest_pair :=
  fun C noise reach truth proposed valid kraft cheapest =>
    have models (i : Nat) := Noise.wrap_isModel (valid i).2 (valid i).1
    (eventually_cheapest (C := C.under noise) models kraft reach truth proposed).imp_from
      (models truth).process 0 fun _ _ ⟨i, guessed, same, cheap⟩ => by
        rw [Class.cleanGuess, guessed]; exact cheapest i same cheap

theorem models_that_sound_the_same_under_one_light_noise_are_equal :
    Statement.models_that_sound_the_same_under_one_light_noise_are_equal :=
  fun _ _ _ valid light => Noise.wrap_injective valid (by grind)

theorem mdl_identifies_the_clean_model_behind_known_light_noise :
    Statement.mdl_identifies_the_clean_model_behind_known_light_noise :=
  fun C noise reach truth proposed models kraft valid light =>
    mdl_identifies_the_clean_model_of_the_cheapest_pair C (fun _ => noise) reach truth proposed
      (fun i => ⟨models i, valid⟩) kraft fun i same _ =>
        Noise.wrap_injective valid (by grind) (models i) (models truth) same

theorem two_clean_models_can_sound_the_same : Statement.two_clean_models_can_sound_the_same := by
  refine ⟨Noise.slips_sound_like_variety, fun learner ⟨terse, varied⟩ => ?_⟩
  rw [← Noise.slips_sound_like_variety] at varied
  have model : IsModel ((slips (3 / 10)).wrap (Table.probability [(["a"], 1)])) :=
    Noise.wrap_isModel (by decide +kernel) (table_isModel (by decide +kernel))
  exact never_eventually model (S := [[], ["a"], ["a", "a"]]) (by decide) (by decide +kernel) <|
    terse.imp₂ model varied fun _ first second =>
      absurd (congrFun (first.symm.trans second) []) (by decide +kernel)

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

/-- Even the twins' 3 slips in 10 are light. What hides their clean model is an unknown rate. -/
example : let noise := slips (3 / 10)
    noise.Valid ∧ noise.edits < 1 - noise.edits - noise.strays := by decide +kernel

/-- A sentence that the model forbids is one deletion from a sentence that it allows. -/
example : (Noise.mk (1 / 10) 0 ["a", "b"] [] 4 true).wrap (Table.probability [(["a", "b"], 1)])
    ["b"] = 1 / 60 := by decide +kernel

end LimitLearn
