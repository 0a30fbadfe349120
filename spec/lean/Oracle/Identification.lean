import Oracle.Call
import Spec.Approximable
/-! # The definitions behind `Statements.Identification`, by name -/
open Lean LimitLearn

/-- A class is a list of pairs (bits, model). -/
instance : FromJson (LimitLearn.Class Nat) where
  fromJson? json := (fromJson? json : Except _ (List (Nat × (Nat → Rat)))).map fun listed =>
    let entry i := listed.getD i (0, fun _ => 0)
    { bits := fun i => (entry i).1, model := fun i => (entry i).2 }

/-- For each sentence, the list of its pairs (low, high) by the number of bits. -/
instance : FromJson (Approximable Nat) where
  fromJson? json := (fromJson? json : Except _ (List (List (Rat × Rat)))).map fun listed =>
    let entry x bits := (listed.getD x []).getD bits (0, 0)
    { low := fun x bits => (entry x bits).1, high := fun x bits => (entry x bits).2 }

def Oracle.identification : Definitions := [
  ("listed", call listed),
  ("guess", call (@Class.guess Nat)),
  -- `atMostLn` speaks of every partial sum, so the caller says where to cut the series off.
  ("threshold", call fun (C : LimitLearn.Class Nat) terms reach seen (sentences : List Nat) =>
    sentences.map (C.threshold (fun v n => expSeries v terms ≤ n) reach seen)),
  ("approximateThreshold", call fun (models : List (Approximable Nat)) terms =>
    Approximable.threshold (models.getD · (.exact fun _ => 0)) fun v n => expSeries v terms ≤ n),
  ("errorBound", call fun (C : LimitLearn.Class Nat) truth rivals (T : List Nat) =>
    C.errorBound truth rivals fun _ => T)]
