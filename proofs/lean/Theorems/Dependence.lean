import Statements.Dependence
import Proofs.Independence
import Proofs.Stationary
/-! # The proof of each statement in `Statements.Dependence` -/
namespace LimitLearn

theorem independent_draws_are_rarely_ever_called_dependent :
    Statement.independent_draws_are_rarely_ever_called_dependent :=
  fun _ views opening bits model => Independence.is_valid model views opening bits

theorem mdl_identifies_the_transitions_of_an_irreducible_chain :
    Statement.mdl_identifies_the_transitions_of_an_irreducible_chain :=
  open Classical in fun _ _ _ reach proposed valid irreducible lists =>
    Chains.identifies valid irreducible lists reach proposed

theorem the_guessed_chain_gives_the_stationary_distribution :
    Statement.the_guessed_chain_gives_the_stationary_distribution :=
  fun _ _ _ reach proposed _ valid irreducible lists stationary =>
    Chains.identifies_stationary valid irreducible lists stationary reach proposed

theorem no_learner_sees_past_a_topic_picked_for_ever :
    Statement.no_learner_sees_past_a_topic_picked_for_ever :=
  ⟨oneTopic_valid, ⟨by decide +kernel, by decide +kernel, by decide +kernel, by decide +kernel⟩,
    fun _ => oneTopic_misleads⟩

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

/-- Strict turns, from a fixed start, in a list whose chains start with a fair coin. -/
example : let turns (last : Bool) := coin (if last then 0 else 1)
    let source : Chain Bool := ⟨coin 1, turns⟩
    source.Valid ∧ source.Irreducible [true, false] ∧
      source.Stationary [true, false] (coin (1 / 2)) ∧
      Chains.Lists ⟨fun _ => ⟨coin (1 / 2), turns⟩, rationalCoins.bits⟩ source [true, false] := by
  intro turns source
  have rows (last : Bool) : IsModel (turns last) := coin_isModel (by grind) (by grind)
  have turn (x : Bool) : 0 < source.after x (!x) := by revert x; decide +kernel
  refine ⟨⟨coin_isModel (by grind) (by grind), rows⟩, ⟨by simp, by simp, fun x _ y _ => ?_⟩,
    ⟨by decide +kernel, by decide +kernel, by decide +kernel, by decide +kernel⟩,
    fun _ => ⟨coin_isModel (by grind) (by grind), rows⟩, rationalCoins_kraft,
    0, fun x _ => ⟨rfl, by cases x <;> decide +kernel⟩⟩
  cases x <;> cases y <;> first | exact .next (turn _) | exact .later (turn _) (.next (turn _))

/-- Class 1 has followed class 0 both times, so the urn expects it again. -/
example : Independence.next 2 1 [(0, 1), (1, 0), (0, 1), (1, 0)] 0 1 = 5 / 6 := by decide +kernel

end LimitLearn
