import Oracle.Identification
import Spec.Decision
import Spec.Prediction
/-! # The definitions behind `Statements.Bounds`, by name -/
open Lean LimitLearn

def Oracle.bounds : Definitions := [
  ("overgeneralisation", call (@Class.overgeneralisation Nat)),
  ("overgeneralisationBound", call overgeneralisationBound),
  ("tooFewDraws", call (@tooFewDraws Nat))]
