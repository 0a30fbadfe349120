import Spec.Ergodic
/-!
# Ergodic sources

A learner here is any function of the draws so far, computable or not. Every chance is rational, so
the distribution of a single draw is always one of `rationalCoins`.
-/
namespace LimitLearn.Statement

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

/-- **Ergodicity is not enough**, even with two sentences and a rational bias. -/
def no_learner_finds_the_bias_of_every_ergodic_source : Prop :=
  ∀ learner : Learner Bool, ∃ P, IsErgodic P ∧ ¬ FindsTheBias learner P

end LimitLearn.Statement
