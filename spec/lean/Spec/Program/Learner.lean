import Spec.Learner
import Spec.Program.Code
import Spec.Program.Running
/-! # One learner for all next-token programs. Lean compiles everything here. -/
namespace LimitLearn.Program

/-- Every string of bits in turn, the shorter first. -/
def word : Nat → Word
  | 0 => []
  | n + 1 => (n % 2 == 1) :: word (n / 2)

/-- The valid program whose code is just these bits, if there is one. -/
def ofCode (bits : Word) : Option Program :=
  ((read bits).map (·.1)).filter fun program => Valid program ∧ code program = bits

/--
Place `i` holds the program coded by `word i`, or else a filler that gives every sentence 0. One bit
added to every program's code, which changes no comparison of programs, pays for the fillers.
-/
def all : Class (List String) where
  model i := (ofCode (word i)).elim (fun _ => 0) probability
  bits i := if (ofCode (word i)).isSome then (word i).length + 1 else i + 2

/-- MDL over that list. `proposed` may name places to compare before their turn has come. -/
def learner (proposed : List (List String) → List Nat) : Learner (List String) := all.mdl 0 proposed

end LimitLearn.Program
