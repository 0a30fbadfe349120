import Spec.NextToken
import Proofs.Families
/-! # A next-token rule is an automaton whose state is the prefix, so its mass is at most 1 -/
namespace LimitLearn
variable {τ : Type}

private theorem step_atMostOne (rule : NextToken τ) (before : List τ) :
    AtMostOne (rule.step before).weights := by
  simp only [NextToken.step]
  generalize rule before = table
  split
  · exact atMostOne_nil
  rename_i signs
  have nonneg : ∀ e ∈ table, 0 ≤ e.2 := fun e he => Rat.not_lt.1 fun negative =>
    signs (List.any_eq_true.2 ⟨e.2, List.mem_map_of_mem he, decide_eq_true negative⟩)
  have total : 0 ≤ sum table.weights id := (sum_map ..).symm ▸ sum_nonneg_of_mem nonneg
  have shares (c : Rat) : sum (table.filter (0 < ·.2)) (·.2 / c) = sum table.weights id / c := by
    clear signs total
    induction table <;> simp_all [Table.weights, List.filter_cons] <;> grind [sum]
  refine atMostOne_iff.2 ⟨List.forall_mem_map.2 fun e he => div_nonneg (by grind) total, ?_⟩
  rw [sum_map, shares]
  by_cases zero : sum table.weights id = 0
  · rw [zero]; decide +kernel
  · grind

variable [DecidableEq τ]

private def row (before : List τ) (step : Table (Option τ)) : Row (τ × List τ) :=
  ⟨step.probability none, step.filterMap fun e => e.1.map fun t => ((t, before ++ [t]), e.2)⟩

private theorem row_atMostOne {before : List τ} {step : Table (Option τ)}
    (h : AtMostOne step.weights) : AtMostOne (row before step).weights := by
  have ⟨nonneg, total⟩ := atMostOne_iff.1 h
  refine row_atMostOne_iff.2 ⟨(table_isModel h).nonneg none, by simp [row]; grind, ?_⟩
  suffices (row before step).stop + sum (row before step).moves (·.2) = sum step (·.2) by grind
  clear h nonneg total
  induction step with
  | nil => simp [row, Table.probability, sum, Rat.add_zero]
  | cons e step ih => obtain ⟨_ | _, _⟩ := e <;> simp [row, Table.probability, sum] at * <;> grind

private theorem row_moves (before : List τ) (step : Table (Option τ)) (token : τ)
    (f : List τ → Rat) :
    sum (row before step).moves (fun e => if e.1.1 = token then e.2 * f e.1.2 else 0) =
      step.probability token * f (before ++ [token]) := by
  induction step with
  | nil => simp [row, Table.probability, sum]
  | cons e step ih => obtain ⟨_ | _, _⟩ := e <;> simp [row, Table.probability, sum] at * <;> grind

theorem nextToken_isModel (rule : NextToken τ) (before : List τ) :
    IsModel (rule.probability before) := by
  let A : Automaton (List τ) τ := fun before => row before (rule.step before)
  have same : rule.probability before = A.probability before := by
    funext sentence
    induction sentence generalizing before with
    | nil => rfl
    | cons token rest ih =>
      rw [NextToken.probability, ih]
      exact (row_moves before _ token (A.probability · rest)).symm
  exact same ▸ automaton_isModel (fun _ => row_atMostOne (step_atMostOne ..)) before

end LimitLearn
