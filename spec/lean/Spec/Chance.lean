/-!
# Chance, in rationals alone

Sentences have any type `α`. Every chance is a finite sum, over samples of a fixed length drawn from
a finite list `S` of sentences. A bound that holds for every `S` and every length therefore holds
for a countable language and for all time.

That step is argued, not proved. `EventuallyAlways` bounds by ε, for every finite set S of sentences
and every horizon M, the chance that M draws all lie in S and the learner errs at some time from N
to M. Let the truth have mass 1 on a countable language. As S and then M grow, these events increase
to "an error from N on". Probability is continuous from below, so that has chance at most ε, which
also serves the test of fit and the error bound. "Infinitely many errors" lies within it for every
N, so it has chance 0. On the diagonal, both events have chance at least 15/32.
-/
namespace LimitLearn
variable {α : Type}

/-- The sum of `f` over a list. -/
def sum : List α → (α → Rat) → Rat
  | [], _ => 0
  | x :: xs, f => f x + sum xs f

/-- `2^-bits`. -/
def weight (bits : Nat) : Rat := (1 / 2) ^ bits

/-- `p` is a distribution on sentences. Its mass may be below 1. -/
structure IsModel (p : α → Rat) : Prop where
  nonneg : ∀ x, 0 ≤ p x
  mass : ∀ S : List α, S.Nodup → sum S p ≤ 1

/-- The probability of a sample of independent draws, oldest first. -/
def likelihood (p : α → Rat) : List α → Rat
  | [] => 1
  | x :: xs => p x * likelihood p xs

/-- Every sequence of `n` sentences from `S`. -/
def samples (S : List α) : Nat → List (List α)
  | 0 => [[]]
  | n + 1 => S.flatMap fun x => (samples S n).map (x :: ·)

/-- `Q` predicts sequences: it shares at most the mass of a sample among its continuations. -/
structure IsPredictor (Q : List α → Rat) : Prop where
  nonneg : ∀ seen, 0 ≤ Q seen
  step : ∀ (seen S : List α), S.Nodup → sum S (fun x => Q (seen ++ [x])) ≤ Q seen

/-- `P seen` is the chance that the draws begin with `seen`. They may depend on one another. -/
structure IsProcess (P : List α → Rat) : Prop extends IsPredictor P where
  start : P [] = 1

namespace Process

open Classical in
/-- The chance that the first `n` draws of the process `P` all lie in `S` and satisfy `E`. -/
noncomputable def chance (P : List α → Rat) (S : List α) (n : Nat) (E : List α → Prop) : Rat :=
  sum (samples S n) fun xs => if E xs then P xs else 0

/-- The chance that `E` ever holds of the draws so far, from `N` draws on, is at most `ε`. -/
def EverAtMost (P : List α → Rat) (N : Nat) (E : List α → Prop) (ε : Rat) : Prop :=
  ∀ (S : List α) (horizon : Nat), S.Nodup →
    chance P S horizon (fun xs => ∃ seen, seen <+: xs ∧ N ≤ seen.length ∧ E seen) ≤ ε

/-- With chance as near 1 as you like, `E` holds of the draws so far from some time on for ever. -/
def EventuallyAlways (P : List α → Rat) (E : List α → Prop) : Prop :=
  ∀ ε : Rat, 0 < ε → ∃ N, EverAtMost P N (fun seen => ¬ E seen) ε

end Process

/-! The same three, for independent draws from `p`. -/

noncomputable def chance (p : α → Rat) := Process.chance (likelihood p)

def EverAtMost (p : α → Rat) (N : Nat) (E : List α → Prop) (ε : Rat) : Prop :=
  Process.EverAtMost (likelihood p) N E ε

def EventuallyAlways (p : α → Rat) (E : List α → Prop) : Prop :=
  Process.EventuallyAlways (likelihood p) E

end LimitLearn
