import Statements.Bias
import Proofs.Bias
import Proofs.Counterexamples
/-! # The proof of each statement in `Statements.Bias` -/
namespace LimitLearn

theorem every_learner_fails_on_a_bias_computable_from_it :
    Statement.every_learner_fails_on_a_bias_computable_from_it := fun learner meaning =>
  have ⟨f, built, fails⟩ := fails_on_a_bias learner meaning
  ⟨f, built.computableFrom.trans (onParities_computableFrom learner), fails⟩

theorem every_computable_learner_fails_on_a_computable_bias :
    Statement.every_computable_learner_fails_on_a_computable_bias := fun learner meaning runs =>
  have ⟨f, built, fails⟩ := every_learner_fails_on_a_bias_computable_from_it learner meaning
  ⟨f, built.computable runs, fails⟩

open Classical in
theorem no_learner_identifies_every_real_bias : Statement.no_learner_identifies_every_real_bias :=
  fun learner =>
  have ⟨f, _, fails⟩ := fails_on_a_bias learner some
  ⟨f, fun identifies => fails fun ε hε =>
    have ⟨N, rare⟩ := identifies ε hε
    ⟨N + 1, fun m => keeps_of_always some (withToss_nonneg (coinBelow_nonneg f m)) (rare m)⟩⟩

theorem limits_of_a_rational_coin_hold_of_its_digits :
    Statement.limits_of_a_rational_coin_hold_of_its_digits := fun f r _ below holds ε hε =>
  have ⟨N, rare⟩ := holds ε hε
  ⟨N, fun m S n hS => Rat.le_trans (Draws.chance_le_chance
    (withToss_nonneg (coinBelow_nonneg f m)) (withToss_nonneg (below 0)) hS
    fun x hx => ⟨hx, by have := below m x.1; grind [withToss]⟩) (rare S n hS)⟩

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

/-- The two sides leave just `2^-m` open, so the digits determine the coin. -/
example (f : Nat → Bool) (m : Nat) : coinBelow f m true + coinBelow f m false = 1 - weight m := by
  induction m with
  | zero => simp only [coinBelow, List.range_zero, sum, weight_zero]; grind
  | succ m ih => simp only [coinBelow_succ, weight_succ]; cases f m <;> simp <;> grind

/-- The digits 0.111… are the rational 1. -/
example (m : Nat) (side : Bool) : coinBelow (fun _ => true) m side ≤ coin 1 side := by
  have digits : coinBelow (fun _ => true) m side = if side then 1 - weight m else 0 := by
    induction m with
    | zero => simp only [coinBelow, List.range_zero, sum, weight_zero]; grind
    | succ m ih => rw [coinBelow_succ, ih, weight_succ]; cases side <;> simp <;> grind
  have := weight_pos m
  grind [coin]

/-- Each bias is identified by some learner. -/
example (f : Nat → Bool) :
    EventuallyAlwaysOnFlips f (Guesser.Keeps (fun _ => bias f) some (some (bias f))) :=
  fun ε hε => ⟨0, fun m S n _ => by
    simp [Process.chance, Guesser.Keeps, sum_const, Rat.le_of_lt hε]⟩

end LimitLearn
