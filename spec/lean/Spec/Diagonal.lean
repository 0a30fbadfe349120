import Spec.Learner
/-! # The diagonal distribution of a learner. Mirrors `cpi.UnboundedDiagonal`. -/
namespace LimitLearn

/-- The chances of the sentences add up to exactly 1: at most 1, and as near it as you like. -/
def HasMassOne {α : Type} (p : α → Rat) : Prop :=
  IsModel p ∧ ∀ ε : Rat, 0 < ε → ∃ S : List α, S.Nodup ∧ 1 - ε ≤ sum S p

/-- The natural that bits `f` put at position `k`. -/
def outcome (f : Nat → Bool) (k : Nat) : Nat := 2 * k + (f k).toNat

/-- The naturals at the positions below `m`. -/
def outcomes (f : Nat → Bool) (m : Nat) : List Nat := (List.range m).map (outcome f)

/-- Gives `2k + f k` the probability `2^-(k+1)`. -/
def hiddenBits (f : Nat → Bool) (x : Nat) : Rat :=
  if x = outcome f (x / 2) then weight (x / 2 + 1) else 0

/-- Take the samples of `m - 4` draws that stay below position `m`. Do those on which the learner
guesses that bit `m` is 0 have at least half of their chance? This reads `f` only below `m`. -/
def mostlyGuessesZero (learner : Learner Nat) (f : Nat → Bool) (m : Nat) : Bool :=
  let below := samples (outcomes f m) (m - 4)
  sum below (likelihood (hiddenBits f)) / 2 ≤ sum below fun seen =>
    if learner seen (2 * m) = weight (m + 1) then likelihood (hiddenBits f) seen else 0

/-- The first `m` bits. From position 5 on, each contradicts the learner. -/
def diagonalBits (learner : Learner Nat) : (m : Nat) → List Bool
  | 0 => []
  | m + 1 =>
    let known := diagonalBits learner m
    known ++ [5 ≤ m && mostlyGuessesZero learner (known.getD · false) m]

/-- The distribution built against a learner. -/
def diagonal (learner : Learner Nat) : Nat → Rat :=
  hiddenBits fun k => (diagonalBits learner (k + 1)).getD k false

end LimitLearn
