import Oracle.Call
import Spec.Noise
/-! # The definitions behind `Statements.Noise`, by name -/
open Lean LimitLearn

deriving instance FromJson for Noise

def Oracle.noise : Definitions := [
  ("noisy", call fun (noise : Noise String) (clean : Table (List String)) (heard : List _) =>
    heard.map (noise.wrap clean.probability))]
