import Statements.Fit
import Proofs.Coins
import Proofs.Fit
/-! # The proof of each statement in `Statements.Fit` -/
namespace LimitLearn

theorem a_predictor_is_rarely_far_ahead_of_the_truth :
    Statement.a_predictor_is_rarely_far_ahead_of_the_truth :=
  @fun _ _ _ _ model predictor positive => ville model predictor positive

theorem the_truth_is_rarely_ever_rejected : Statement.the_truth_is_rarely_ever_rejected :=
  @fun _ known _ bits model listed => Fit.is_valid model known listed bits

theorem a_model_need_list_no_lengths : Statement.a_model_need_list_no_lengths :=
  @fun _ model => Fit.lists_no_lengths model

theorem the_test_of_fit_needs_only_the_counts :
    Statement.the_test_of_fit_needs_only_the_counts :=
  @fun _ known _ bits _ _ model reordered => Fit.ignores_order model known bits reordered

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

example : IsModel (coin (1 / 3)) ∧ IsPredictor (likelihood (coin (1 / 2))) :=
  ⟨coin_isModel (by grind) (by grind), (coin_isModel (by grind) (by grind)).process.1⟩

example : urnsReject (coin (1 / 2)) 5 (List.replicate 12 true) := by decide +kernel

/-- Singletons that only a coarsening rejects. -/
example : let p (x : Nat) : Rat := if x = 0 then 15 / 16 else 1 / 1024
    coarseUrnsReject p (1 / 4) 10 (List.range 9) ∧ ¬ urnsReject p 0 (List.range 9) := by
  decide +kernel

/-- Sentences that never repeat, but whose lengths do. -/
example : let sample : List Fit.Sentence := (List.range 12).map fun n => [[n]]
    urnsReject (Fit.lengthMass [1 / 2, 1 / 4]) 14 (sample.map (min ·.length 2)) := by decide +kernel

end LimitLearn
