import Spec.Algorithm
import Spec.Diagonal
/-!
# Forced changes of mind. Mirrors `spec.reference.diagonal.forced_stages`.

A guess has any type `G`, such as the texts of programs. Nothing here runs a guess: two guesses are
only compared.

We argue that this is general. A `Guesser` gets one toss with each draw, and always answers. Any
other algorithm can be run for n steps after n draws, repeating its latest guess, which changes no
limit.
-/
namespace LimitLearn
variable {α G : Type}

/-- From the draws so far, each with one toss of the learner's own fair coin, to a guess. -/
abbrev Guesser (α G : Type) := List (α × Bool) → G

/-- What a `Guesser` has seen, as the input of an `Algorithm`. -/
abbrev Datatype.tossed (a : Datatype) : Datatype := .list (.pair a .bool)

/-- A draw from `p`, and an independent toss. -/
def withToss (p : α → Rat) (x : α × Bool) : Rat := p x.1 / 2

/-- Each of the sentences `S` with each toss. -/
def tossed (S : List α) : List (α × Bool) := S.flatMap fun x => [(x, false), (x, true)]

/-- The latest guess means `truth`, and is the same as the one before. -/
def Guesser.Keeps {T : Type} (learner : Guesser α G) (meaning : G → T) (truth : T)
    (seen : List (α × Bool)) : Prop :=
  meaning (learner seen) = truth ∧ learner seen = learner seen.dropLast

/-- The paper's convergence: from some time on the guess never changes, and it denotes `p`. A guess
that denotes no distribution, such as a program that does not halt, has the meaning `none`. -/
def Guesser.SettlesOn (learner : Guesser α G) (meaning : G → Option (α → Rat)) (p : α → Rat) :
    Prop :=
  EventuallyAlways (withToss p) (learner.Keeps meaning (some p))

/-- The listed bits, and then `b` for ever. -/
def thenAlways (bits : List Bool) (b : Bool) (k : Nat) : Bool := bits.getD k b

variable [DecidableEq G]

/-- Take as many draws as there are `bits`. This is the chance that they all stay within the bits,
and that the last guess differs from the one after `n` draws. -/
def changeChance (learner : Guesser Nat G) (n : Nat) (bits : List Bool) : Rat :=
  let f := thenAlways bits false
  sum (samples (tossed (outcomes f bits.length)) bits.length) fun seen =>
    if learner (seen.take n) = learner seen then 0 else likelihood (withToss (hiddenBits f)) seen

/-- The bits, followed by 0, 1, 00, 11, 000 and so on, for `i` = 0, 1, 2, …. -/
def extension (bits : List Bool) (i : Nat) : List Bool :=
  bits ++ List.replicate (i / 2 + 1) (i % 2 == 1)

/-- The first extension, from the `i`th on, that changes the guess with chance at least 1/8. If
there is none the search runs for ever, and its value in the logic is `none`. -/
def forceChange (learner : Guesser Nat G) (bits : List Bool) (i : Nat) : Option (List Bool) :=
  if 1 / 8 ≤ changeChance learner bits.length (extension bits i) then some (extension bits i)
  else forceChange learner bits (i + 1)
partial_fixpoint

/-- The bits after some stages, each of which forces one more change. -/
def forcedStages (learner : Guesser Nat G) : Nat → Option (List Bool)
  | 0 => some []
  | stages + 1 => (forcedStages learner stages).bind (forceChange learner · 0)

/-- Bit `k` of the sequence that forces changes without end. -/
def forcedBit (learner : Guesser Nat G) (k : Nat) : Option Bool :=
  (forcedStages learner (k + 1)).map (·.getD k false)

/-- The bits `f` are constant from some point on, or `forcedBit` halts on every `k` with `f k`. -/
def ConstantOrForced (learner : Guesser Nat G) (f : Nat → Bool) : Prop :=
  (∃ bits b, f = thenAlways bits b) ∨ ∀ k, forcedBit learner k = some (f k)

end LimitLearn
