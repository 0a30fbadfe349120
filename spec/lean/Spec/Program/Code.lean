import Spec.ModelCode
import Spec.ModelReader
import Spec.Program.Tree
/-! # The code of a next-token program. Mirrors `cpi.encode_model`, bit for bit. -/
namespace LimitLearn.Program

mutual
def Node.code (alphabet : List String) : Node → Word
  | ⟨kind, label, text, children⟩ => index kind.ctorIdx 50 ++
    ((if kind.isLabelled then natural label else []) ++
      ((if kind = .token then tokenIndex alphabet text else []) ++
        ((if kind.arity = none then natural children.length else []) ++ codes alphabet children)))
def codes (alphabet : List String) : List Node → Word
  | [] => []
  | node :: rest => node.code alphabet ++ codes alphabet rest
end

/-- The sorted alphabet, the family's place in `cpi.families.FAMILIES`, then the definitions. -/
def code (program : Program) : Word :=
  let alphabet := (tokens program).eraseDups.mergeSort
  natural alphabet.length ++ (alphabet.flatMap textCode ++
    (index 10 16 ++ (gamma program.length ++ codes alphabet program)))

/-- Reads a tree of at most a given depth. -/
def readNode (alphabet : List String) : Nat → Reader Node
  | 0 => .fail
  | depth + 1 => ((readIndex 50).map Kind.ofNat).andThen fun kind =>
    (if kind.isLabelled then readNatural else .give 0).andThen fun label =>
      (if kind = .token then readToken alphabet else .give "").andThen fun text =>
        (kind.arity.elim readNatural .give).andThen fun size =>
          ((readNode alphabet depth).times size).map (⟨kind, label, text, ·⟩)

/-- No tree is deeper than its code is long. -/
def read : Reader Program :=
  readNatural.andThen fun size => (readText.times size).andThen fun alphabet =>
    (readIndex 16).andThen fun family => if family ≠ 10 then .fail else
      readGamma.andThen fun size bits => (readNode alphabet bits.length).times size bits

end LimitLearn.Program
