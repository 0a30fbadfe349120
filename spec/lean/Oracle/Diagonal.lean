import Oracle.Call
import Oracle.Identification
import Spec.MindChanges
/-! # The definitions behind `Statements.Diagonal`, by name -/
open Lean LimitLearn

/-- An erratic learner for tests. It guesses the model whose index is the sum of the squares of
the draws, each doubled for every later draw, modulo the number of models. So it reads the order. -/
def byResidue (models : List (Nat → Rat)) : Learner Nat := fun seen =>
  models.getD (seen.foldl (fun total x => 2 * total + x ^ 2) 0 % models.length) fun _ => 0

/-- A learner for tests that tosses coins. It adds up `weights` at each draw and toss, and guesses
the quotient by `divisor`. -/
def byQuotient (weights : List Nat) (divisor : Nat) : Guesser Nat Nat := fun seen =>
  (seen.map fun (x, toss) => weights.getD (2 * x + toss.toNat) 0).sum / divisor

def Oracle.diagonal : Definitions := [
  ("changeChance", call fun weights divisor => changeChance (byQuotient weights divisor)),
  ("forcedStages", call fun weights divisor => forcedStages (byQuotient weights divisor)),
  ("diagonal", call fun models (sentences : List Nat) =>
    sentences.map (LimitLearn.diagonal (byResidue models))),
  ("diagonalOfMdl", call fun (C : LimitLearn.Class Nat) reach (sentences : List Nat) =>
    sentences.map (LimitLearn.diagonal (C.mdl reach fun _ => [])))]
