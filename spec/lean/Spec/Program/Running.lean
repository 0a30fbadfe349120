import Spec.NextToken
import Spec.Program.Values
/-!
# Running a next-token program

Mirrors `cpi/families/next_token/running.py`, but with no limit on work or on the size of a number.
Every recursion here is on the tree, so Lean's accepting it shows that every step halts.
-/
namespace LimitLearn.Program
open Value

/-- The slots that are set, latest first. -/
abbrev Frame := List (Nat × Value)

inductive Definition where
  | constant (value : Value)
  | function (call : List Value → Option Value)

mutual
/-- Sets the slots of a target, which is a variable or a tuple of targets. -/
def assign (frame : Frame) (x : Value) : Node → Option Frame
  | ⟨.variable, slot, _, _⟩ => (slot, x) :: frame
  | ⟨.tuple, _, _, targets⟩ => do assignAll frame (← x.items) targets
  | _ => none
termination_by structural target => target
def assignAll (frame : Frame) : List Value → List Node → Option Frame
  | [], [] => frame
  | x :: xs, target :: targets => do assignAll (← assign frame x target) xs targets
  | _, _ => none
termination_by structural _ targets => targets
end

variable (earlier : List Definition)

mutual
def evaluate (frame : Frame) : Node → Option Value
  | ⟨.number, n, _, _⟩ => number n
  | ⟨.token, _, text, _⟩ => token text
  | ⟨.none, _, _, _⟩ => nothing
  | ⟨.variable, slot, _, _⟩ => frame.lookup slot
  | ⟨.constant, i, _, _⟩ => do
    let .constant x ← earlier[i]? | none
    x
  | ⟨.call, i, _, arguments⟩ => do
    let .function call ← earlier[i]? | none
    call (← evaluateAll frame arguments)
  | ⟨.and, _, _, [a, b]⟩ => do let x ← evaluate frame a; if x.isTrue then evaluate frame b else x
  | ⟨.or, _, _, [a, b]⟩ => do let x ← evaluate frame a; if x.isTrue then x else evaluate frame b
  | ⟨.choose, _, _, [test, a, b]⟩ => do
    if (← evaluate frame test).isTrue then evaluate frame a else evaluate frame b
  | ⟨.yield, _, _, [member]⟩ => generator [evaluate frame member]
  | ⟨.when, _, _, [test, body]⟩ => do
    if (← evaluate frame test).isTrue then evaluate frame body else generator []
  | ⟨.each, _, _, [target, source, body]⟩ => generator <| (stream (evaluate frame source)).flatMap
    fun x => stream do evaluate (← assign frame (← x) target) body
  | ⟨kind, _, _, children⟩ => do operate kind (← evaluateAll frame children)
termination_by structural node => node
def evaluateAll (frame : Frame) : List Node → Option (List Value)
  | [] => some []
  | node :: rest => do (← evaluate frame node) :: (← evaluateAll frame rest)
termination_by structural nodes => nodes
end

/-- A statement goes on with a new frame, or throws the value that it returns, or fails. -/
abbrev Outcome := ExceptT Value Option Frame

mutual
def execute (frame : Frame) : Node → Outcome
  | ⟨.block, _, _, statements⟩ => executeAll frame statements
  | ⟨.assign, _, _, [target, e]⟩ => .lift do assign frame (← evaluate earlier frame e) target
  | ⟨.if, _, _, [test, a, b]⟩ => do
    if (← .lift (evaluate earlier frame test)).isTrue then execute frame a else execute frame b
  | ⟨.for, _, _, [target, source, body]⟩ => do
    let members ← .lift ((evaluate earlier frame source).bind items)
    members.foldlM (init := frame) fun frame x => do execute (← .lift (assign frame x target)) body
  | ⟨.return, _, _, [e]⟩ => do throw (← .lift (evaluate earlier frame e))
  | _ => .lift none
termination_by structural node => node
def executeAll (frame : Frame) : List Node → Outcome
  | [] => pure frame
  | statement :: rest => do executeAll (← execute frame statement) rest
termination_by structural nodes => nodes
end

def define : Node → Option Definition
  | ⟨.let, _, _, [e]⟩ => (evaluate earlier [] e).map .constant
  | ⟨.function, parameters, _, [body]⟩ => some <| .function fun arguments =>
    if arguments.length ≠ parameters then none else
      (execute earlier ((List.range parameters).zip arguments) body).run.map fun
        | .error returned => returned
        | .ok _ => nothing
  | _ => none

/-- What the last definition returns for the tokens so far, or no weights if it fails. -/
def weights (program : Program) : NextToken String := fun before => Option.getD (dflt := []) do
  let all ← program.foldlM (fun earlier node => (define earlier node).map (earlier ++ [·])) []
  let .function call ← all.getLast? | none
  let dict entries ← call [tuple (before.map token)] | none
  entries.mapM fun
    | (token next, number weight) => some (some next, weight)
    | (nothing, number weight) => some (none, weight)
    | _ => none

def probability (program : Program) : List String → Rat := (weights program).probability []

end LimitLearn.Program
