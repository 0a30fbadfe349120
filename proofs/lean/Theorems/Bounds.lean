import Statements.Bounds
import Proofs.Decision
import Proofs.Prediction
/-! # The proof of each statement in `Statements.Bounds` -/
namespace LimitLearn

theorem a_mixtures_summed_hellinger_error_is_bounded :
    Statement.a_mixtures_summed_hellinger_error_is_bounded :=
  fun _ _ _ draws _ _ models kraft listed distinct within =>
    Class.summedLoss_le models kraft listed distinct within draws

theorem the_whole_lists_summed_hellinger_error_is_bounded :
    Statement.the_whole_lists_summed_hellinger_error_is_bounded :=
  fun _ _ draws _ _ models kraft distinct within =>
    Class.summedLoss_le_of_limit models kraft distinct within draws

theorem a_mixtures_overgeneralisation_is_bounded :
    Statement.a_mixtures_overgeneralisation_is_bounded :=
  fun _ size truth draws _ models kraft listed distinct =>
    have bound := Class.summedLoss_le models kraft listed distinct
      (Class.impossible_within models size truth) draws
    ⟨bound, le_overgeneralisationBound bound⟩

theorem with_too_few_draws_every_learner_confuses_two_models :
    Statement.with_too_few_draws_every_learner_confuses_two_models :=
  fun _ _ _ _ _ _ => le_cam

theorem no_learner_settles_on_both_models_in_too_few_draws :
    Statement.no_learner_settles_on_both_models_in_too_few_draws :=
  fun _ _ _ _ _ => le_cam_learner

theorem a_cautious_learner_needs_the_formulas_occurrences :
    Statement.a_cautious_learner_needs_the_formulas_occurrences :=
  fun _ _ _ _ => cautious_needs

theorem mdl_is_cautious_and_retreats_at_the_formulas_occurrences :
    Statement.mdl_is_cautious_and_retreats_at_the_formulas_occurrences :=
  fun _ _ costs h0 h1 => ⟨mdlRetreats_rarely costs h0 h1, fun _ => mdlRetreats_iff h0 h1⟩

theorem a_learner_with_another_prior_retreats_sooner :
    Statement.a_learner_with_another_prior_retreats_sooner :=
  ⟨by decide +kernel, by unfold MdlRetreats; decide +kernel, hasty_learner_recovers⟩

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

/-- The rational coins meet the hypotheses. The one at index 2 never shows heads. -/
example (size draws : Nat) (listed : 2 < size) :
    rationalCoins.overgeneralisation size 2 [true, false] draws ≤ overgeneralisationBound 3 :=
  (a_mixtures_overgeneralisation_is_bounded rationalCoins size 2 draws _ rationalCoins_models
    (rationalCoins_kraft size) listed (by decide)).2

/-- Two models of one bit each. In five draws the mixture comes to 85% of the bound. -/
example : let C : Class Bool := ⟨fun i => coin (i / 2), fun _ => 1⟩
    85 / 100 * overgeneralisationBound 1 < C.overgeneralisation 2 0 [true, false] 5 := by
  decide +kernel

/-- `(√(1/4) - √(1/9))² = 1/36`, and no greater loss is allowed. -/
example : WithinHellinger (1 / 36) (1 / 4) (1 / 9) ∧
    ¬ WithinHellinger (1 / 35) (1 / 4) (1 / 9) := by
  unfold WithinHellinger; decide +kernel

example : let few := tooFewDraws (coin (1 / 3)) (coin (1 / 2)) [true, false] (1 / 100)
    few 110 ∧ ¬ few 111 := by decide +kernel

/-- Retreating after three allowed forms is just cautious enough for a cost of three bits. -/
example : chanceOfYes (coin (1 / 2)) [true, false] 3 (if · = allowedForms 3 then 1 else 0) =
    1 / 2 ^ 3 := by decide +kernel

end LimitLearn
