import Spec.Approximable
import Spec.Bias
import Spec.Witness
/-! # Identification. The pool may depend on the sample in any way. -/
namespace LimitLearn.Statement

/-! **Support for `identifies-listed-class`:** in any listed class with rational probabilities and
Kraft weights, over any countable language and with any proposers, MDL is right from some draw on
for ever, with chance as near 1 as you like. -/

def mdl_guesses_the_first_of_the_shortest : Prop :=
  ∀ {α : Type} (C : Class α) (pool : List Nat) (seen : List α) (i : Nat),
    C.guess pool seen = some i →
    ∃ before after, pool = before ++ i :: after ∧ (∀ j ∈ before, C.score seen j < C.score seen i) ∧
      ∀ j ∈ after, C.score seen j ≤ C.score seen i

-- Main theorem.
/-- **The identification theorem.** -/
def mdl_identifies_the_truth_in_a_listed_class : Prop :=
  ∀ {α : Type} (C : Class α) (truth : Nat) (pool : List α → List Nat),
    (∀ i, IsModel (C.model i)) → C.Kraft →
    EventuallyAlways (C.model truth) (fun seen => truth ∈ pool seen) →
    EventuallyAlways (C.model truth) fun seen => C.Right truth (pool seen) seen

def the_learners_pool_comes_to_hold_every_model : Prop :=
  ∀ {α : Type} (p : α → Rat) (reach i : Nat) (proposed : List α → List Nat),
    EventuallyAlways p fun seen => i ∈ listed reach seen.length ++ proposed seen

-- Main theorem.
/-- The last two together, in the terms of the diagonal theorem. -/
def the_mdl_learner_identifies_every_listed_model : Prop :=
  ∀ {α : Type} (C : Class α) (reach truth : Nat) (proposed : List α → List Nat),
    (∀ i, IsModel (C.model i)) → C.Kraft → Identifies (C.mdl reach proposed) (C.model truth)

/-! **Support for `sample-size-bound`:** once its pool holds the truth, MDL errs at N draws or at
any later time with chance at most the formula of error_bound. -/

-- Main theorem.
def mdl_errs_within_the_error_bound : Prop :=
  ∀ {α : Type} (C : Class α) (truth N : Nat) (pool : List α → List Nat) (rivals : List Nat)
    (others : Rat) (T : Nat → List α) (finest : Nat),
    (∀ i, IsModel (C.model i)) → (∀ seen, N ≤ seen.length → truth ∈ pool seen) →
    C.OthersWeigh truth rivals others → (∀ i, (T i).Nodup) →
    EverAtMost (C.model truth) N (fun seen => ¬ C.Right truth (pool seen) seen)
      (C.errorBound truth rivals T others finest N)

/-! **Support for `threshold-learner-converges`:** in any listed class with rational probabilities,
over any countable language, the first model within √(ln n / n) of every frequency seen is right
from some draw on for ever, with chance as near 1 as you like. -/

-- Main theorem.
/-- **The paper's own route, by the strong law.** It needs no code lengths. -/
def the_threshold_learner_identifies_every_listed_model : Prop :=
  ∀ {α : Type} [DecidableEq α] (C : Class α) (reach truth : Nat),
    (∀ i, IsModel (C.model i)) → Identifies (C.threshold atMostLn reach) (C.model truth)

/-! **Support for `identifies-approximable-class`:** in any listed class whose real probabilities
are given by rational bounds, over any countable language, the threshold learner is right from some
draw on for ever, with chance as near 1 as you like; on rational models it guesses as it does
without bounds; and a coin with any binary digits for its bias is such a model. -/

-- Main theorem.
/-- The learner sees only the bounds. -/
def the_threshold_learner_identifies_every_listed_approximable_model : Prop :=
  ∀ {α : Type} [DecidableEq α] (models : Nat → Approximable α) (reach truth : Nat),
    (∀ i, (models i).Valid) → (models truth).Eventually fun seen =>
      (models (Approximable.threshold models atMostLn reach seen)).Same (models truth)

def exact_bounds_give_the_rational_threshold_learner : Prop :=
  ∀ {α : Type} [DecidableEq α] (C : Class α) (small : Rat → Nat → Bool) (reach : Nat) seen,
    C.model (Approximable.threshold (fun i => .exact (C.model i)) small reach seen) =
      C.threshold small reach seen

def a_coin_of_any_real_bias_is_approximable : Prop :=
  ∀ digits : Nat → Bool, Approximable.Valid
    { low := fun side m => coinBelow digits m side
      high := fun side m => coinBelow digits m side + weight m }

/-! **Support for `distribution-gives-language`:** a learner that identifies a distribution settles
on its set of sentences, and one that always guesses (1/3, 2/3) has a fair coin's sentences but
never identifies it. -/

-- Main theorem.
def identifying_the_distribution_identifies_the_language : Prop :=
  ∀ {α : Type} (learner : Learner α) (p : α → Rat), IsModel p → Identifies learner p →
    EventuallyAlways p fun seen => ∀ x, (0 < learner seen x ↔ 0 < p x)

def the_language_can_be_right_and_the_distribution_wrong : Prop :=
  (∀ side, (0 < coin (1 / 3) side ↔ 0 < coin (1 / 2) side)) ∧
  ¬ Identifies (fun _ => coin (1 / 3)) (coin (1 / 2))

/-! **Support for `rational-bias-is-identifiable`:** over one list of all rational coins, coded by
position, MDL settles on any of them for ever, with chance as near 1 as you like. -/

-- Main theorem.
def mdl_identifies_every_rational_coin : Prop :=
  ∀ (n d reach : Nat),
    0 < d → n ≤ d →
    EventuallyAlways (coin (n / d)) fun seen => ∃ i,
      rationalCoins.guess (listed reach seen.length) seen = some i ∧
      rationalCoins.model i = coin (n / d)

end LimitLearn.Statement
