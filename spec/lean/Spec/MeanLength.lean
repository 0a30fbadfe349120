import Spec.Acquisition
import Spec.Chance
/-!
# The mean ideal length, without logarithms. Mirrors `mdl.cross_entropy`.

Let a sample of `d` sentences hold each one in exactly its true proportion. Then the mean ideal
length under a model `q` is `-log2 (likelihood q sample) / d`: the likelier, the shorter.
-/
namespace LimitLearn
variable {α : Type}

/-- The sample is not empty, and each sentence makes up exactly the part of it that `p` says. -/
def InProportion [DecidableEq α] (p : α → Rat) (sample : List α) : Prop :=
  sample ≠ [] ∧ ∀ x, (sample.count x : Rat) = sample.length * p x

/-- `2^(d · divergence)` of the model `q` from the truth `p`, on a sample in proportion. -/
def divergenceRatio (p q : α → Rat) (sample : List α) : Rat :=
  likelihood (fun x => p x / q x) sample

/-- A model that costs `bits`, at its mean ideal length. Both lengths are scaled by `d`. -/
def Grammar.ofModel (bits : Nat) (q : α → Rat) (sample : List α) : Grammar where
  cost := 2 ^ (bits * sample.length)
  rate := 1 / likelihood q sample

end LimitLearn
