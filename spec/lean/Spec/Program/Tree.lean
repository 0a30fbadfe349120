/-! # The tree of a next-token program. Mirrors `cpi/families/next_token/tree.py`. -/
namespace LimitLearn.Program

/-- The kinds of node, in the order of their codes. -/
inductive Kind where
  | number | token | none | variable | constant | call | tuple
  | neg | pos | not | len | abs | sum | min | max | all | any | dict
  | add | sub | mul | div | floordiv | mod | pow
  | eq | ne | lt | le | gt | ge | «in» | not_in | and | or | index | count
  | choose | range | slice
  | each | when | yield
  | block | assign | «if» | «for» | «return»
  | function | «let»
  deriving DecidableEq

/-- How many children a node has, if its kind settles that. -/
def Kind.arity : Kind → Option Nat
  | call | tuple | block => .none
  | number | token | none | .variable | constant => some 0
  | neg | pos | not | len | abs | sum | min | max | all | any | dict => some 1
  | yield | «return» | function | «let» => some 1
  | choose | range | each | «if» | «for» => some 3
  | slice => some 4
  | _ => some 2

/-- The label is a number, a slot, the place of a definition, or a count of parameters. -/
def Kind.isLabelled (kind : Kind) : Bool := kind ∈ [number, .variable, constant, call, function]

/-- Only a token has a text. -/
structure Node where
  kind : Kind
  label : Nat := 0
  text : String := ""
  children : List Node := []

mutual
/-- Each node has the parts that its kind calls for, and no others. -/
def Node.isValid : Node → Bool
  | ⟨kind, label, text, children⟩ => (kind.isLabelled || label = 0) &&
    (kind = .token ↔ text ≠ "") && kind.arity.all (· = children.length) && areValid children
def areValid : List Node → Bool
  | [] => true
  | node :: rest => node.isValid && areValid rest
end

mutual
def Node.tokens : Node → List String
  | ⟨kind, _, text, children⟩ => (if kind = .token then [text] else []) ++ tokens children
def tokens : List Node → List String
  | [] => []
  | node :: rest => node.tokens ++ tokens rest
end

end Program

/-- The definitions, in order. The last gives the weights. -/
abbrev Program := List Program.Node

/-- Python also asks that some text parses to the tree, so its programs are among these. -/
abbrev Program.Valid (program : Program) : Prop := 0 < program.length ∧ areValid program

end LimitLearn
