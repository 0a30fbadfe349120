import Oracle.Bounds
import Oracle.CodeLengths
import Oracle.Codes
import Oracle.Dependence
import Oracle.Diagonal
import Oracle.Families
import Oracle.Fit
import Oracle.Identification
import Oracle.Learnability
import Oracle.Noise
import Oracle.Programs
/-!
# The definitions, run

Each line in is a JSON array: the name of a definition, and its arguments. Each line out is
`{"value": …}` or `{"error": …}`.
-/
open Lean

def definition (name : String) (arguments : List Json) : Except String Json :=
  let all := [Oracle.codeLengths, Oracle.codes, Oracle.dependence, Oracle.diagonal, Oracle.families,
    Oracle.fit, Oracle.identification, Oracle.learnability, Oracle.noise, Oracle.bounds,
    Oracle.programs].flatten
  match all.lookup name with
  | some run => run arguments
  | none => throw s!"no definition is named {name}"

def answer (line : String) : Except String Json := do
  let name :: arguments := (← (← Json.parse line).getArr?).toList | throw "the request is empty"
  definition (← name.getStr?) arguments

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    output.putStrLn <| Json.compress <| match answer line with
      | .ok value => .mkObj [("value", value)]
      | .error reason => .mkObj [("error", reason)]
    output.flush
