import Spec.Bias
import Spec.Witness
/-! # The bias of a coin. The learners may toss coins of their own. -/
namespace LimitLearn.Statement

/-! **Support for `real-bias-is-out-of-reach`:** any learner, even one that tosses coins, fails to
identify some real bias. -/

-- Main theorem.
/-- **Footnote 2.** The learner is any function, and may guess any real. -/
def no_learner_identifies_every_real_bias : Prop :=
  ∀ learner : Guesser Bool Cut, ∃ f, ¬ EventuallyAlwaysOnFlips f (learner · = bias f)

/-- The definition asks no more than the usual one does, where the bias is a rational `r`. -/
def limits_of_a_rational_coin_hold_of_its_digits : Prop :=
  ∀ (f : Nat → Bool) (r : Rat) (E : List (Bool × Bool) → Prop),
    (∀ m side, coinBelow f m side ≤ coin r side) →
    EventuallyAlways (withToss (coin r)) E → EventuallyAlwaysOnFlips f E

/-! **Counterexample to `computable-bias-is-identifiable`:** any computable learner fails to settle
on some bias whose binary digits are computable. -/

-- Main theorem.
/-- A guess is a natural, with any `meaning`. -/
def every_computable_learner_fails_on_a_computable_bias : Prop :=
  ∀ (learner : Guesser Bool Nat) (meaning : Nat → Option Cut),
    Computable (.tossed .bool) .nat learner → ∃ f, Computable .nat .bool f ∧
      ¬ EventuallyAlwaysOnFlips f (learner.Keeps meaning (some (bias f)))

def every_learner_fails_on_a_bias_computable_from_it : Prop :=
  ∀ (learner : Guesser Bool Nat) (meaning : Nat → Option Cut),
    ∃ f, ComputableFrom (.tossed .bool) .nat learner .nat .bool f ∧
      ¬ EventuallyAlwaysOnFlips f (learner.Keeps meaning (some (bias f)))

end LimitLearn.Statement
