import Oracle.Call
import Spec.Chain
import Spec.Ergodic
import Spec.Independence
/-! # The definitions behind `Statements.Dependence`, by name -/
open Lean LimitLearn

/-- A draw is given as the list of its views. -/
private def views (count : Nat) : List (List Nat → Nat) :=
  (List.range count).map fun i => (·.getD i 0)

def Oracle.dependence : Definitions := [
  ("independenceLeads", call fun count => Independence.weightedLeads (views count)),
  ("independenceIsRejected", call fun count => Independence.isRejected (views count)),
  ("independenceFarContexts", call fun count opening (seen : List (List Nat)) =>
    let contexts := Independence.far (views count) opening
    (contexts.map fun context => context (·.getD 0 0 % 16) seen : List (Option Nat))),
  ("toeplitz", call fun (waits : List (Nat × Nat)) =>
    toeplitz fun s => (waits.lookup s.period).getD 0),
  ("chainLikelihood", call fun start (rows : List (Nat → Rat)) =>
    Chain.likelihood ⟨start, (rows.getD · fun _ => 0)⟩)]
