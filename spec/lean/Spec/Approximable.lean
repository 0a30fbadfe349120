import Spec.Threshold
/-!
# Probabilities that can only be approximated

Mirrors `cpi.ComputableDistribution`, and `cpi.ThresholdLearner` on it. A real probability is given
by rational bounds. A chance is a finite sum of products of probabilities, so it is the supremum of
the same chance under the rational models that lie below the real one.
-/
namespace LimitLearn
variable {α : Type}

/-- Bounds on each sentence's probability, for each number of bits. -/
structure Approximable (α : Type) where
  low : α → Nat → Rat
  high : α → Nat → Rat

namespace Approximable

/-- The bounds close in on one real for each sentence, and those are a distribution. -/
structure Valid (p : Approximable α) : Prop where
  close : ∀ x bits, p.high x bits - p.low x bits ≤ weight bits
  overlap : ∀ x bits bits', p.low x bits ≤ p.high x bits'
  nonneg : ∀ x bits, 0 ≤ p.high x bits
  mass : ∀ (S : List α) bits, S.Nodup → sum S (p.low · bits) ≤ 1

/-- A rational model is its own bounds. -/
def exact (p : α → Rat) : Approximable α := ⟨fun x _ => p x, fun x _ => p x⟩

/-- The two close in on the same reals. -/
def Same (p q : Approximable α) : Prop :=
  ∀ x bits, p.low x bits ≤ q.high x bits ∧ q.low x bits ≤ p.high x bits

/-- Each `r x` lies from 0 to the real probability of `x`. -/
def Above (p : Approximable α) (r : α → Rat) : Prop := ∀ x, 0 ≤ r x ∧ ∀ bits, r x ≤ p.high x bits

/-- `EventuallyAlways`, on draws from the real distribution. One `N` serves for every `r`. -/
def Eventually (p : Approximable α) (E : List α → Prop) : Prop :=
  ∀ ε : Rat, 0 < ε → ∃ N, ∀ r, p.Above r → EverAtMost r N (fun seen => ¬ E seen) ε

/-- After `n` draws, ask for bounds under `1/n` apart, and take the point nearest the frequency. -/
def nearest [DecidableEq α] (p : Approximable α) (seen : List α) (x : α) : Rat :=
  let bits := seen.length.log2 + 1
  max (p.low x bits) (min (p.high x bits) (seen.count x / seen.length))

/-- The place of the first listed model whose `nearest` points all have a `small` deviation, or
failing that 0. The shipped learner has `atMostLn` for `small`. -/
def threshold [DecidableEq α] (models : Nat → Approximable α) (small : Rat → Nat → Bool)
    (reach : Nat) (seen : List α) : Nat :=
  let fits i := seen.all fun x => small (deviation ((models i).nearest seen) seen x) seen.length
  ((listed reach seen.length).find? fits).getD 0

end Approximable
end LimitLearn
