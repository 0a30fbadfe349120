import Proofs.Algorithm
import Proofs.Toeplitz
/-! # The algorithm for the ergodic counterexample. It holds a stage as the list of one period. -/
namespace LimitLearn
variable {q r a b : Datatype} {s : Stage}

namespace Uniform

theorem frequency {L K} (blocks : Uniform q r a (.list (.list .bool)) L)
    (block : Uniform q r a (.list .bool) K) :
    Uniform q r a .rat fun l x => LimitLearn.frequency (α := List Bool) (L l x) (K l x) :=
  have count := blocks.fold (constant .nat 0) ((last.up.bitsEq block.up.up).branch last.succ last)
  (count.toRat.ratDiv blocks.length.toRat).as fun l x => by
    unfold LimitLearn.frequency; congr 2
    induction L l x <;> grind

theorem window {F M N} (f : Uniform q r (.pair a .nat) .bool F) (start : Uniform q r a .nat M)
    (size : Uniform q r a .nat N) : Uniform q r a (.list .bool)
      fun l x => LimitLearn.window (fun t => F l (x, t)) (M l x) (N l x) :=
  ((size.range.map (start.up.natAdd last)).map f).as fun _ _ => by
    rw [LimitLearn.window, List.range'_eq_map_range]

end Uniform
open Averages Uniform

private def Stage.toList (s : Stage) : List Bool := (List.range s.period).map s.pattern

private def Stage.ofList (bits : List Bool) : Stage := ⟨bits.length, (bits.getD · true)⟩

private theorem period_ofList : (Stage.ofList s.toList).period = s.period := by
  simp [Stage.ofList, Stage.toList]

private theorem fill_ofList (positive : 0 < s.period) : (Stage.ofList s.toList).fill = s.fill := by
  funext y t; simp [Stage.fill, Stage.ofList, Stage.toList, Nat.mod_lt t positive]

private theorem fill_uniform {L Y} (bits : Uniform q r a (.list .bool) L)
    (y : Uniform q r (.pair a .nat) .bool Y) : Uniform q r (.pair a .nat) .bool
      fun l x => (Stage.ofList (L l x.1)).fill (fun k => Y l (x.1, k)) x.2 :=
  have place := last.natMod (bits.up (c := .nat)).length
  ((place.succ.natEq bits.up.length).branch ((input.up.both (last.natDiv bits.up.length)).andThen y)
    (bits.up.getD place (constant .bool true))).as fun _ _ => by simp only [beq_iff_eq]; rfl

private theorem cycle_uniform {L K} (bits : Uniform q r a (.list .bool) L) (side : Bool)
    (block : Uniform q r a (.list .bool) K) :
    Uniform q r a .rat fun l x => (Stage.ofList (L l x)).cycle side (K l x) :=
  (bits.length.range.map
    ((fill_uniform bits.up (constant .bool side)).window last block.up.length)).frequency block

private theorem next_uniform {L N} (bits : Uniform q r a (.list .bool) L)
    (n : Uniform q r a .nat N) :
    Uniform q r a (.list .bool) fun l x => ((Stage.ofList (L l x)).next (N l x)).toList :=
  ((bits.length.natMul (((constant .nat 4).natMul n).natAdd (constant .nat 3))).range.map
    (fill_uniform bits ((last.natSub n.up.double).natEq (constant .nat 0)))).as fun l x => by
      have (k : Nat) : (k - 2 * N l x == 0) = decide (k < 2 * N l x + 1) :=
        Bool.eq_iff_iff.2 (by simp [Nat.sub_eq_zero_iff_le, Nat.lt_succ_iff])
      simp only [this]; rfl

private theorem misleads_uniform {L N} (bits : Uniform (.list .bool) .rat a (.list .bool) L)
    (n : Uniform (.list .bool) .rat a .nat N) : Uniform (.list .bool) .rat a .bool
      fun l x => decide ((Stage.ofList (L l x)).Misleads (fun seen _ => l seen) (N l x)) :=
  (bits.length.range.all (((fill_uniform bits.up (constant .bool true)).window last n.up).call.ratEq
    (constant .rat (1 / 2))).not).as fun _ _ => Bool.eq_iff_iff.2 <| by
      rw [decide_eq_true_iff]; simp [Stage.Misleads, Stage.ofList]

private theorem firstPassing_halts {test : Nat → Bool} {i : Nat} (d : Nat) (h : test (i + d)) :
    ∃ j, firstPassing (fun n => some (test n)) i = some j ∧ test j := by
  induction d generalizing i with
  | zero => exact ⟨i, by rw [firstPassing]; exact if_pos h, h⟩
  | succ d ih =>
    by_cases now : test i
    · exact ⟨i, by rw [firstPassing]; exact if_pos now, now⟩
    · have ⟨j, found, passes⟩ := @ih (i + 1) (by rwa [Nat.add_assoc, Nat.add_comm 1])
      exact ⟨j, by rw [firstPassing]; exact (if_neg now).trans found, passes⟩

theorem cycle_computableFrom (given) (positive : 0 < s.period) :
    ComputableFrom q r given (.list .bool) .rat (s.cycle true) :=
  ((cycle_uniform (constant (.list .bool) s.toList) true input).as fun _ _ => by
    rw [Stage.cycle, fill_ofList positive, period_ofList, ← Stage.cycle]).computableFrom
    (F := fun _ => s.cycle true) given

/-- If every odd cycle misleads the learner in the end, a search finds how long to wait. -/
theorem toeplitz_computableFrom {learner : Learner Bool}
    (late : ∀ s : Stage, s.period % 2 = 1 → ∃ N, ∀ n, N ≤ n → s.Misleads learner n) :
    ∃ wait : Stage → Nat,
      (∀ s, s.period % 2 = 1 → s.period ≤ wait s ∧ s.Misleads learner (wait s)) ∧
      ComputableFrom (.list .bool) .rat (learner · true) (.list .bool) .rat (toeplitz wait) := by
  let search (s : Stage) := firstPassing (fun i => some (s.Misleads learner (s.period + i))) 0
  let wait (s : Stage) := s.period + (search s).getD 0
  have halts (s : Stage) (odd : s.period % 2 = 1) :
      ∃ j, search s = some j ∧ decide (s.Misleads learner (s.period + j)) :=
    have ⟨N, misled⟩ := late s odd
    firstPassing_halts N (decide_eq_true (misled _ (by omega)))
  refine ⟨wait, fun s odd => ⟨Nat.le_add_right .., ?_⟩, ?_⟩
  · have ⟨j, found, misled⟩ := halts s odd
    simp only [wait, found]; exact of_decide_eq_true misled
  have bits := (@input (.list .bool) .rat (.list .bool)).up (c := .nat)
  have ⟨test, tests⟩ := misleads_uniform bits (bits.length.natAdd last)
  have ⟨grow, grows⟩ := next_uniform bits (bits.length.natAdd last)
  let step := Algorithm.andThen (.both (.operation .input) test.search) grow
  have steps (s : Stage) (odd : s.period % 2 = 1) :
      step.run (fun seen => some (learner seen true)) s.toList = some (s.next (wait s)).toList := by
    have ⟨j, found, _⟩ := halts s odd
    have size : s.toList.length = s.period := period_ofList
    have filled := fill_ofList (s := s) (by omega)
    have searched : test.search.run (fun seen => some (learner seen true)) s.toList = some j := by
      rw [← found, Algorithm.run]; congr 1; funext i
      rw [tests (learner · true)]
      exact congrArg some (decide_eq_decide.2 (by
        simp only [Stage.Misleads, filled, period_ofList, size]))
    rw [Algorithm.run, Algorithm.run, searched]
    refine (grows (learner · true) (s.toList, j)).trans ?_
    simp only [Stage.next, filled, period_ofList, size, wait, found, Option.getD_some]
  have block := (@input (.list .bool) .rat (.list .bool)).up (c := .list .bool)
  have ⟨read, reads⟩ := ((cycle_uniform last true block).ratAdd
    (cycle_uniform last false block)).ratDiv (constant .rat 2)
  refine ⟨.andThen (.both (.operation .input) (.fold (.operation .input)
    (.operation (.constant [true])) (.andThen (.operation .second) step))) read, fun block => ?_⟩
  have stages : block.foldrM (fun _ => step.run fun seen => some (learner seen true)) [true] =
      some (stage wait block.length).toList := by
    induction block with
    | nil => rfl
    | cons _ rest ih => rw [List.foldrM_cons, ih]; exact steps _ (stage_period wait _).2
  have filled := fill_ofList (Nat.zero_lt_of_lt (stage_period wait block.length).1)
  clear_value step
  simp only [Algorithm.run, Operation.apply, Option.bind_eq_bind, Option.bind_some, stages]
  refine (reads (learner · true) _).trans ?_
  simp only [toeplitz, Stage.cycle, filled, period_ofList]

end LimitLearn
