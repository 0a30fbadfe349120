import Statements.Identification
import Proofs.Approximable
import Proofs.Bias
import Proofs.Coins
import Proofs.Identification
/-! # The proof of each statement in `Statements.Identification` -/
namespace LimitLearn

theorem mdl_guesses_the_first_of_the_shortest :
    Statement.mdl_guesses_the_first_of_the_shortest :=
  @fun _ _ _ _ _ guessed => best_is_first_maximum guessed

theorem mdl_errs_within_the_error_bound : Statement.mdl_errs_within_the_error_bound :=
  @fun _ _ truth N _ _ _ _ finest models held light distinct =>
    (contested_within_bound models distinct light finest N).mono (models truth) (Nat.le_refl _)
      (fun seen late => Classical.not_not.1 ∘ mt (right_of_uncontested (held seen late)))
      Rat.le_refl

theorem mdl_identifies_the_truth_in_a_listed_class :
    Statement.mdl_identifies_the_truth_in_a_listed_class :=
  @fun _ _ truth _ models kraft held =>
    held.imp₂ (models truth) (eventually_uncontested models kraft truth)
      fun _ => right_of_uncontested

theorem the_learners_pool_comes_to_hold_every_model :
    Statement.the_learners_pool_comes_to_hold_every_model :=
  @fun _ _ reach _ _ => .of_sure fun _ late => List.mem_append_left _ (mem_listed reach late)

theorem the_mdl_learner_identifies_every_listed_model :
    Statement.the_mdl_learner_identifies_every_listed_model :=
  fun C reach truth proposed models kraft =>
    (mdl_identifies_the_truth_in_a_listed_class C truth _ models kraft
      (the_learners_pool_comes_to_hold_every_model _ reach truth proposed)).imp_from
      (models truth) 0 fun _ _ ⟨_, guessed, right⟩ => by rw [Class.mdl, guessed]; exact right

theorem the_threshold_learner_identifies_every_listed_model :
    Statement.the_threshold_learner_identifies_every_listed_model :=
  fun _ reach truth models => threshold_identifies models reach truth

theorem the_threshold_learner_identifies_every_listed_approximable_model :
    Statement.the_threshold_learner_identifies_every_listed_approximable_model :=
  fun _ reach truth valid => Approximable.threshold_identifies valid reach truth

theorem exact_bounds_give_the_rational_threshold_learner :
    Statement.exact_bounds_give_the_rational_threshold_learner := by
  intro α _ C small reach seen
  have point (p : α → Rat) : (Approximable.exact p).nearest seen = p := by
    funext x; simp only [Approximable.nearest, Approximable.exact]; grind
  simp only [Approximable.threshold, Class.threshold, point]

theorem a_coin_of_any_real_bias_is_approximable :
    Statement.a_coin_of_any_real_bias_is_approximable := coinBelow_valid

theorem identifying_the_distribution_identifies_the_language :
    Statement.identifying_the_distribution_identifies_the_language :=
  fun _ _ model identifies => identifies.imp_from model 0 fun _ _ same _ => by rw [same]

theorem the_language_can_be_right_and_the_distribution_wrong :
    Statement.the_language_can_be_right_and_the_distribution_wrong :=
  ⟨by decide +kernel, fun identifies => fair_coin_never_eventually <|
    identifies.imp_from (coin_isModel (by grind) (by grind)).process 0 fun _ _ same =>
      absurd (congrFun same true) (by decide +kernel : coin (1 / 3) true ≠ coin (1 / 2) true)⟩

theorem mdl_identifies_every_rational_coin : Statement.mdl_identifies_every_rational_coin :=
  @fun _ _ reach positive proper =>
    rationalCoins_complete positive proper ▸ mdl_identifies_the_truth_in_a_listed_class _ _ _
      rationalCoins_models rationalCoins_kraft (.of_sure fun _ => mem_listed reach)

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

example : share 1024 6 2 (gap (coin (1 / 3)) (coin (1 / 2)) [true, false]) 500 = 1 / 128 := by
  decide +kernel

example : rationalCoins.OthersWeigh 11 [] 1 := fun n => Rat.le_trans
  (sum_le_sum fun i _ => by have := weight_pos (rationalCoins.bits i); grind)
  (rationalCoins_kraft n)

example : ¬ EventuallyAlways (coin (1 / 2)) fun _ => False := fair_coin_never_eventually

example : ¬ (Approximable.exact (coin (1 / 2))).Eventually fun _ => False := fun h =>
  fair_coin_never_eventually fun ε hε => (h ε hε).imp fun _ rare =>
    rare _ fun side => ⟨by cases side <;> decide +kernel, fun _ => Rat.le_refl⟩

example : ¬ (Approximable.exact (coin (1 / 2))).Same (.exact (coin (1 / 3))) := fun same =>
  absurd (same true 0).1 (by decide +kernel)

end LimitLearn
