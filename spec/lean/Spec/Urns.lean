import Spec.Chance
/-! # Urns round the model, on sentences and on coarsenings. Mirrors `cpi.fit.sentences`. -/
namespace LimitLearn
variable {α : Type} [DecidableEq α]

/-- An urn's chance for the next sentence: it trusts `p` as much as `strength` draws. -/
def urn (p : α → Rat) (strength : Rat) (seen : List α) (x : α) : Rat :=
  (seen.count x + strength * p x) / (seen.length + strength)

/-- The urn's probability for further draws, after `seen`. -/
def urnLikelihood (p : α → Rat) (strength : Rat) (seen : List α) : List α → Rat
  | [] => 1
  | x :: xs => urn p strength seen x * urnLikelihood p strength (seen ++ [x]) xs

/-- A sentence is impossible, or one of 16 urns is at least `bits + 4` bits ahead of the model. -/
def urnsReject (p : α → Rat) (bits : Nat) (sample : List α) : Bool :=
  sample.any (p · = 0) || (List.range 16).any fun j =>
    2 ^ (bits + 4) * likelihood p sample ≤ urnLikelihood p (4 ^ j) [] sample

/-- The part of a list that `x` makes up. -/
def frequency (xs : List α) (x : α) : Rat := xs.count x / xs.length

/-- The members of a list, once each. -/
def distinct : List α → List α
  | [] => []
  | x :: xs => if x ∈ xs then distinct xs else x :: distinct xs

/-- A sentence of probability at least `τ` has its own cell. The others share the lump, `none`. -/
def cell (p : α → Rat) (τ : Rat) (x : α) : Option α := if τ ≤ p x then some x else none

/-- What is left for the lump by the sentences of `known` that have their own cells. -/
def lumpMass (p : α → Rat) (τ : Rat) (known : List α) : Rat :=
  1 - sum (known.filter (τ ≤ p ·)) p

/-- The urns reject the sample's cells, when the lump has all the mass that the sample leaves it. -/
def coarseUrnsReject (p : α → Rat) (τ : Rat) (bits : Nat) (sample : List α) : Bool :=
  let lump := lumpMass p τ (distinct sample)
  urnsReject (·.elim lump p) bits (sample.map (cell p τ))

end LimitLearn
