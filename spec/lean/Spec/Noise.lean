import Spec.Families
import Spec.Learner
import Spec.Urns
/-! # Noise round any model. Mirrors `cpi.Noisy`. -/
namespace LimitLearn
variable {τ : Type} [DecidableEq τ]

structure Noise (τ : Type) where
  /-- The chance that a draw gets one edit. -/
  edits : Rat
  /-- The chance that it is replaced by a stray string. -/
  strays : Rat
  /-- The tokens that an edit can add or remove. -/
  tokens : List τ
  /-- The tokens of stray strings. -/
  strayTokens : List τ
  /-- Their mean length. -/
  strayLength : Nat
  /-- Whether a deletion can take a sentence's only token. -/
  mayEmpty : Bool

namespace Noise

abbrev Valid (n : Noise τ) : Prop := 0 ≤ n.edits ∧ 0 ≤ n.strays ∧ n.edits + n.strays ≤ 1

/-- Puts `new` in place of token `i`. If that is not one of the `tokens`, nothing changes. -/
def replace (n : Noise τ) (y : List τ) (i : Nat) (new : List τ) : List τ :=
  if y[i]?.any (· ∈ n.tokens) then y.take i ++ new ++ y.drop (i + 1) else y

/-- The equally likely results of a deletion, of an insertion, and of a substitution. -/
def results (n : Noise τ) (y : List τ) : List (List (List τ)) :=
  let places := List.range (max 1 y.length)
  [places.map (n.replace y · []),
    (List.range (y.length + 1)).flatMap fun i => n.tokens.map (y.take i ++ · :: y.drop i),
    places.flatMap fun i => n.tokens.map (n.replace y i [·])]

/-- Where sentences are never emptied, an edit of `y` that would leave nothing changes nothing. -/
def spare (n : Noise τ) (y x : List τ) : List τ := if x = [] ∧ !n.mayEmpty then y else x

/-- The chance that one edit turns `y` into `x`. -/
def edit (n : Noise τ) (y x : List τ) : Rat :=
  sum (n.results y) fun kind => 1 / 3 * frequency (kind.map (n.spare y)) x

/-- The sentences within one edit of `x`. -/
def neighbours (n : Noise τ) (x : List τ) : List (List τ) := distinct (x :: (n.results x).flatten)

/-- Stray strings have a geometric length and uniform tokens. -/
def background (n : Noise τ) : Automaton Unit τ := fun _ =>
  let stop : Rat := 1 / (n.strayLength + 1)
  ⟨stop, n.strayTokens.map fun token => ((token, ()), (1 - stop) / n.strayTokens.length)⟩

/-- The chance of hearing `x` when `p` is spoken. -/
def wrap (n : Noise τ) (p : List τ → Rat) (x : List τ) : Rat :=
  (1 - n.edits - n.strays) * p x + n.edits * sum (n.neighbours x) (fun y => p y * n.edit y x) +
    n.strays * n.background.probability () x

end Noise

/-- Model `i` under noise `i`. The bits are those of the pair. -/
def Class.under (C : Class (List τ)) (noise : Nat → Noise τ) : Class (List τ) :=
  ⟨fun i => (noise i).wrap (C.model i), C.bits⟩

/-- The clean model of the pair that MDL picks. -/
def Class.cleanGuess (C : Class (List τ)) (noise : Nat → Noise τ) (reach : Nat)
    (proposed : List (List τ) → List Nat) : Learner (List τ) := fun seen =>
  C.model (((C.under noise).guess (listed reach seen.length ++ proposed seen) seen).getD 0)

/-- Edits at this rate over the one token `a`, and no strays. -/
def slips (rate : Rat) : Noise String := ⟨rate, 0, ["a"], ["a"], 4, true⟩

end LimitLearn
