import Spec.Learner
/-!
# Prediction by a mixture. Mirrors `cpi.overgeneralisation` and its bound.

The bound on overgeneralisation is for finite mixtures of any size, and every rational loss that
stays below their Hellinger errors. We pass to the limit of the mixtures, and to the error itself,
only by argument.
-/
namespace LimitLearn
variable {α : Type}

/-- The chance that the first `size` models, mixed with weights `2^-bits`, give the next draw. -/
def Class.forecast (C : Class α) (size : Nat) (seen : List α) (x : α) : Rat :=
  sum (List.range size) (C.score (seen ++ [x])) / sum (List.range size) (C.score seen)

/-- The expected `loss`, summed over the next sentence and over the times before each of `draws`
draws from `p`. Only the sentences `S` are counted. -/
def summedLoss (p : α → Rat) (S : List α) (draws : Nat) (loss : List α → α → Rat) : Rat :=
  sum (List.range draws) fun time =>
    sum (samples S time) fun seen => likelihood p seen * sum S (loss seen)

/-- How many impossible sentences the mixture is expected to say, if it speaks before each draw. -/
def Class.overgeneralisation (C : Class α) (size truth : Nat) (S : List α) (draws : Nat) : Rat :=
  summedLoss (C.model truth) S draws fun seen x =>
    if C.model truth x = 0 then C.forecast size seen x else 0

/-- `bits · ln 2`, with `ln 2` rounded up. -/
def overgeneralisationBound (bits : Nat) : Rat := bits * (6932 / 10000)

/-- `0 ≤ loss ≤ (√a - √b)²`, said without roots. -/
def WithinHellinger (loss a b : Rat) : Prop :=
  0 ≤ loss ∧ loss ≤ a + b ∧ 4 * (a * b) ≤ (a + b - loss) ^ 2

end LimitLearn
