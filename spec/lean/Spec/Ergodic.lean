import Spec.Urns
import Spec.Witness
/-!
# Stationary ergodic sources of heads and tails, and one that misleads a given learner

`IsErgodic` asks that every block's frequency tend to its chance. For a stationary source that is
ergodicity, by Birkhoff's theorem, which is not proved here.
-/
namespace LimitLearn

/-- The stretches of `size` draws within a sample, overlaps included. -/
def stretches (size : Nat) (seen : List Bool) : List (List Bool) :=
  (List.range (seen.length + 1 - size)).map fun start => (seen.drop start).take size

/-- The draws go on for ever, a block is as likely at any time as at the start, and almost surely
its frequency tends to that chance. So the strong law of large numbers holds for every block. -/
structure IsErgodic (P : List Bool → Rat) : Prop extends IsProcess P where
  endless : ∀ block, P (block ++ [true]) + P (block ++ [false]) = P block
  stationary : ∀ block, P (true :: block) + P (false :: block) = P block
  frequencies : ∀ (block : List Bool) (ε : Rat), 0 < ε → Process.EventuallyAlways P fun seen =>
    (frequency (stretches block.length seen) block - P block).abs ≤ ε

/-- From some time on for ever, the guess is exactly the distribution of a single draw. -/
def FindsTheBias (learner : Learner Bool) (P : List Bool → Rat) : Prop :=
  Process.EventuallyAlways P fun seen => learner seen = coin (P [true])

/-- The `size` terms of a sequence from `start` on. -/
def window (x : Nat → Bool) (start size : Nat) : List Bool := (List.range' start size).map x

/-- A pattern that repeats. The last place of each period is a hole. -/
structure Stage where
  period : Nat
  pattern : Nat → Bool

namespace Stage

/-- The sequence with the terms of `y` in its holes. -/
def fill (s : Stage) (y : Nat → Bool) (t : Nat) : Bool :=
  if t % s.period + 1 = s.period then y (t / s.period) else s.pattern (t % s.period)

/-- The source that has `side` in every hole, and starts at a uniform phase. -/
def cycle (s : Stage) (side : Bool) (block : List Bool) : Rat :=
  frequency ((List.range s.period).map (window (s.fill fun _ => side) · block.length)) block

/-- With heads in every hole, the guess after `n` draws is not 1/2, whatever the phase. -/
abbrev Misleads (s : Stage) (learner : Learner Bool) (n : Nat) : Prop :=
  ∀ phase < s.period, learner (window (s.fill fun _ => true) phase n) true ≠ 1 / 2

/-- Puts heads in `2n + 1` holes and tails in as many, leaves one open, and so on for ever. -/
def next (s : Stage) (n : Nat) : Stage := ⟨s.period * (4 * n + 3), s.fill (· < 2 * n + 1)⟩

end Stage

/-- Stage 0 is all holes. `wait` says how long each stage's runs are to be. -/
def stage (wait : Stage → Nat) : Nat → Stage
  | 0 => ⟨1, fun _ => true⟩
  | k + 1 => (stage wait k).next (wait (stage wait k))

/-- The limit of the stages, a Toeplitz process. A block no longer than the period meets at most
one hole, which later stages fill as often with heads as with tails. -/
def toeplitz (wait : Stage → Nat) (block : List Bool) : Rat :=
  ((stage wait block.length).cycle true block + (stage wait block.length).cycle false block) / 2

end LimitLearn
