import Oracle.Call
import Spec.Program.Learner
/-! # The definitions behind `Statements.Programs`, by name -/
open Lean LimitLearn Program

deriving instance FromJson for Kind
deriving instance FromJson for Node

def Oracle.programs : Definitions := [
  ("programIsValid", call fun program : Program => decide program.Valid),
  ("programCode", call Program.code),
  ("programRecode", call fun bits => (ofCode bits).map Program.code),
  ("programSteps", call fun (program : Program) (prefixes : List _) =>
    prefixes.map fun before => (program.weights before, program.weights.step before)),
  ("programProbabilities", call fun (program : Program) (sentences : List _) =>
    sentences.map program.probability),
  ("programGuess", call fun (places : List Nat) seen (sentences : List _) =>
    sentences.map (learner (fun _ => places) seen))]
