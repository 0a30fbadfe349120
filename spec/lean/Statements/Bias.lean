import Spec.Bias
import Spec.Witness
/-! # The bias of a coin. The learners may toss coins of their own. -/
namespace LimitLearn.Statement

/-- **Footnote 2.** The learner is any function, and may guess any real. -/
def no_learner_identifies_every_real_bias : Prop :=
  ∀ learner : Guesser Bool Cut, ∃ f, ¬ EventuallyAlwaysOnFlips f (learner · = bias f)

/-- So no computable learner settles on a program for every computable bias. -/
def every_learner_fails_on_a_bias_with_constant_or_forced_digits : Prop :=
  ∀ {G : Type} [DecidableEq G] (learner : Guesser Bool G) (meaning : G → Option Cut),
    ∃ f, ConstantOrForced learner.onParities f ∧
      ¬ EventuallyAlwaysOnFlips f (learner.Keeps meaning (some (bias f)))

/-- The definition asks no more than the usual one does, where the bias is a rational `r`. -/
def limits_of_a_rational_coin_hold_of_its_digits : Prop :=
  ∀ (f : Nat → Bool) (r : Rat) (E : List (Bool × Bool) → Prop),
    (∀ m side, coinBelow f m side ≤ coin r side) →
    EventuallyAlways (withToss (coin r)) E → EventuallyAlwaysOnFlips f E

end LimitLearn.Statement
