import Spec.Algorithm
import Spec.Ergodic
/-!
# Ergodic sources

A learner here is any function of the draws so far, unless it is said to be computable. Every chance
is rational, so the distribution of a single draw is always one of `rationalCoins`.
-/
namespace LimitLearn.Statement

/-! **Counterexample to `ergodic-is-enough`:** any deterministic learner, computable or not, fails
to settle on the rational bias of a stationary ergodic coin, which is computable from it: a cycle,
or a fair limit of cycles on which it keeps erring. -/

def every_cycle_is_ergodic : Prop :=
  ∀ (s : Stage) (side : Bool), 0 < s.period → IsErgodic (s.cycle side)

def every_toeplitz_source_is_ergodic_and_fair : Prop :=
  ∀ wait : Stage → Nat, IsErgodic (toeplitz wait) ∧ toeplitz wait [true] = 1 / 2

/-- So a search for `wait s` ends, unless that cycle already defeats the learner. -/
def an_odd_cycle_misleads_a_learner_that_finds_its_bias : Prop :=
  ∀ (learner : Learner Bool) (s : Stage), s.period % 2 = 1 → FindsTheBias learner (s.cycle true) →
    ∃ N, ∀ n, N ≤ n → s.Misleads learner n

def a_misled_learner_errs_on_the_toeplitz_source : Prop :=
  ∀ (learner : Learner Bool) (wait : Stage → Nat) (k : Nat), let n := wait (stage wait k)
    (stage wait k).Misleads learner n →
    1 / 4 ≤ Process.chance (toeplitz wait) [true, false] n fun seen => learner seen ≠ coin (1 / 2)

-- Main theorem.
/-- **Ergodicity is not enough**, even with two sentences and a rational bias. -/
def no_learner_finds_the_bias_of_every_ergodic_source : Prop :=
  ∀ learner : Learner Bool, ∃ P, IsErgodic P ∧ ¬ FindsTheBias learner P

/-- The algorithm asks the learner only for its guess at the chance of heads. -/
def every_learner_fails_on_an_ergodic_source_computable_from_it : Prop :=
  ∀ learner : Learner Bool, ∃ P,
    ComputableFrom (.list .bool) .rat (learner · true) (.list .bool) .rat P ∧
    IsErgodic P ∧ ¬ FindsTheBias learner P

def every_computable_learner_fails_on_a_computable_ergodic_source : Prop :=
  ∀ learner : Learner Bool, Computable (.list .bool) .rat (learner · true) →
    ∃ P, Computable (.list .bool) .rat P ∧ IsErgodic P ∧ ¬ FindsTheBias learner P

end LimitLearn.Statement
