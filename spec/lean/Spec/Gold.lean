import Spec.Diagonal
import Spec.Stream
import Spec.Urns
/-! # Gold's identification from text, and distributions for the languages of his theorem -/
namespace LimitLearn
variable {α : Type}

/-- A set of sentences. -/
abbrev Language (α : Type) := α → Prop

/-- A text shows every sentence of its language and no other, in any order and with any repeats. -/
def Language.ofText (text : Nat → α) : Language α := fun x => ∃ i, text i = x

/-- The sentences that can be drawn. -/
def Language.ofModel (p : α → Rat) : Language α := fun x => 0 < p x

def Language.IsFinite (L : Language α) : Prop := ∃ sentences : List α, L = (· ∈ sentences)

/-- From some time on, every guess is the text's language. A guess is the set itself, so a learner
that keeps changing between grammars for it still succeeds. -/
def LearnsFromText (learner : List α → Language α) (text : Nat → α) : Prop :=
  ∃ N, ∀ n, N ≤ n → learner ((List.range n).map text) = .ofText text

/-- Model 0 gives each natural `x` the chance `2^-(x+1)`. Any other is uniform on the places where
its index has a binary 1. The code is Elias gamma. -/
def goldClass : Class Nat where
  model i := if i = 0 then fun x => weight (x + 1) else frequency ((List.range i).filter i.testBit)
  bits i := (gamma (i + 1)).length

end LimitLearn
