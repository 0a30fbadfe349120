import Spec.Bias
import Proofs.Algorithm
/-! # The algorithms for the diagonal and for the forced bits -/
namespace LimitLearn
variable {q r a b : Datatype}

namespace Uniform

theorem sum {L F} (items : Uniform q r a (.list b) L) (f : Uniform q r (.pair a b) .rat F) :
    Uniform q r a .rat fun l x => LimitLearn.sum (L l x) fun y => F l (x, y) :=
  (items.fold (constant .rat 0) (f.up.ratAdd last)).as fun l x => by
    induction L l x <;> simp_all [LimitLearn.sum]

theorem likelihood {L F} (seen : Uniform q r a (.list b) L) (p : Uniform q r (.pair a b) .rat F) :
    Uniform q r a .rat fun l x => LimitLearn.likelihood (fun y => F l (x, y)) (L l x) :=
  (seen.fold (constant .rat 1) (p.up.ratMul last)).as fun l x => by
    induction L l x <;> simp_all [LimitLearn.likelihood]

theorem weight {N} (n : Uniform q r a .nat N) :
    Uniform q r a .rat fun l x => LimitLearn.weight (N l x) :=
  iterate (b := .rat) (fun _ _ => LimitLearn.weight) n (constant .rat 1)
    (last.ratMul (constant .rat (1 / 2))) (fun _ _ => (Rat.pow_zero _).symm)
    fun _ _ _ => (Rat.pow_succ ..).symm

theorem samples {L N} (items : Uniform q r a (.list b) L) (n : Uniform q r a .nat N) :
    Uniform q r a (.list (.list b)) fun l x => LimitLearn.samples (L l x) (N l x) :=
  iterate (b := .list (.list b)) (fun l x => LimitLearn.samples (L l x)) n
    (constant (.list (.list b)) [[]]) (items.up.flatMap (last.up.map (last.up.cons last)))
    (fun _ _ => rfl) fun _ _ _ => rfl

/-- `bit` is the bit at position `k`. -/
theorem outcome {K B} (k : Uniform q r a .nat K) (bit : Uniform q r a .bool B) :
    Uniform q r a .nat fun l x => 2 * K l x + (B l x).toNat :=
  (bit.branch k.double.succ k.double).as fun l x => by cases B l x <;> rfl

/-- `bit` is the bit at the position of `n`. -/
theorem hiddenBit {N B} (n : Uniform q r a .nat N) (bit : Uniform q r a .bool B) :
    Uniform q r a .rat fun l x => hiddenBits (fun _ => B l x) (N l x) :=
  ((n.natEq (n.half.outcome bit)).branch n.half.succ.weight (constant .rat 0)).as fun _ _ => by
    simp only [beq_iff_eq]; rfl

theorem hiddenIn {N L} (n : Uniform q r a .nat N) (bits : Uniform q r a (.list .bool) L) :
    Uniform q r a .rat fun l x => hiddenBits (thenAlways (L l x) false) (N l x) :=
  n.hiddenBit (bits.getD n.half (constant .bool false))

theorem outcomes {L} (bits : Uniform q r a (.list .bool) L) : Uniform q r a (.list .nat)
    fun l x => LimitLearn.outcomes (thenAlways (L l x) false) (L l x).length :=
  bits.length.range.map (last.outcome (bits.up.getD last (constant .bool false)))

end Uniform
open Uniform

theorem hiddenBits_computableFrom (f : Nat → Bool) :
    ComputableFrom .nat .bool f .nat .rat (hiddenBits f) :=
  (input.hiddenBit input.half.call).computableFrom (q := .nat) (r := .bool) f

/-! ## The diagonal -/

private theorem mostlyGuessesZero_uniform : Uniform (.pair (.list .nat) .nat) .rat (.list .bool)
    .bool fun l bits => mostlyGuessesZero l.curry (thenAlways bits false) bits.length :=
  have bits := @input (.pair (.list .nat) .nat) .rat (.list .bool)
  have below := bits.outcomes.samples (bits.length.natSub (constant .nat 4))
  have chance := (last (b := .list .nat)).likelihood (last.hiddenIn bits.up.up)
  have guessesZero := (last.both bits.up.length.double).call.ratEq bits.up.length.succ.weight
  (((below.sum chance).ratDiv (constant .rat 2)).ratLe
    (below.sum (guessesZero.branch chance (constant .rat 0)))).as fun _ _ => by
      simp only [decide_eq_true_eq]; rfl

private theorem diagonalBits_length (learner : Learner Nat) (m : Nat) :
    (diagonalBits learner m).length = m := by
  induction m <;> simp_all [diagonalBits]

theorem diagonal_uniform :
    Uniform (.pair (.list .nat) .nat) .rat .nat .rat fun l => diagonal l.curry :=
  have x := @input (.pair (.list .nat) .nat) .rat .nat
  have known := @last (.pair (.list .nat) .nat) .rat .nat (.list .bool)
  have late := ((constant .nat 5).natSub known.length).natEq (constant .nat 0)
  have bits := iterate (b := .list .bool) (fun l _ => diagonalBits (Function.curry l)) x.half.succ
    (constant (.list .bool) [])
    (known.append
      (late.branch (known.andThen mostlyGuessesZero_uniform) (constant .bool false)).single)
    (fun _ _ => rfl) fun l _ k => by
      simp [diagonalBits, diagonalBits_length, Nat.sub_eq_zero_iff_le]; rfl
  x.hiddenIn bits

/-! ## The forced bits -/

private theorem changeChance_uniform : Uniform (.tossed .nat) .nat (.pair .nat (.list .bool)) .rat
    fun l x => changeChance l x.1 x.2 :=
  have n := (@input (.tossed .nat) .nat .nat).up (c := .list .bool)
  have bits := @last (.tossed .nat) .nat .nat (.list .bool)
  have tossed := bits.outcomes.flatMap
    ((last.both (constant .bool false)).cons (last.both (constant .bool true)).single)
  ((tossed.samples bits.length).sum (((last.take n.up).call.natEq last.call).branch
    (constant .rat 0)
    (last.likelihood ((last.first.hiddenIn bits.up.up).ratDiv (constant .rat 2))))).as
    fun _ _ => by simp only [beq_iff_eq]; rfl

private theorem extension_uniform :
    Uniform q r (.pair (.list .bool) .nat) (.list .bool) fun _ x => extension x.1 x.2 :=
  (input.up.append (last.half.succ.range.map last.up.odd)).as fun _ _ => by
    simp [extension, List.map_const']

private theorem forceChange_eq (learner : Guesser Nat Nat) (bits : List Bool) (i : Nat) :
    forceChange learner bits i = (firstPassing (fun i =>
      some (1 / 8 ≤ changeChance learner bits.length (extension bits i))) i).map
        (extension bits) := by
  refine Option.ext fun next => ⟨fun found => ?_, fun found => ?_⟩
  · refine forceChange.partial_correctness learner bits
      (fun i next => (firstPassing _ i).map (extension bits) = some next) ?_ i next found
    intro search ih i next step
    rw [firstPassing]
    split at step
    · cases step; simp [*]
    · simpa only [Option.bind_eq_bind, Option.bind_some, decide_eq_true_eq, if_neg ‹_›]
        using ih _ _ step
  · obtain ⟨j, passes, rfl⟩ := Option.map_eq_some_iff.1 found
    refine firstPassing.partial_correctness _
      (fun i j => forceChange learner bits i = some (extension bits j)) ?_ i j passes
    intro search ih i j step
    rw [forceChange]
    simp only [Option.bind_eq_bind, Option.bind_some, decide_eq_true_eq] at step
    split at step
    · cases step; exact if_pos ‹_›
    · rw [if_neg ‹_›]; exact ih _ _ step

private theorem forceChange_algorithm :
    ∃ A : Algorithm (.tossed .nat) .nat (.list .bool) (.list .bool), ∀ (learner : Guesser Nat Nat)
      bits, A.run (fun seen => some (learner seen)) bits = forceChange learner bits 0 := by
  have ⟨test, tests⟩ := (constant .rat (1 / 8)).ratLe
    ((input.up.length.both extension_uniform).andThen changeChance_uniform)
  have ⟨extend, extends_⟩ := @extension_uniform (.tossed .nat) .nat
  refine ⟨.andThen (.both (.operation .input) test.search) extend, fun learner bits => ?_⟩
  simp only [Algorithm.run, tests learner _, forceChange_eq]
  cases firstPassing _ 0
  · rfl
  · exact extends_ learner _

theorem forcedBit_algorithm : ∃ A : Algorithm (.tossed .nat) .nat .nat .bool,
    ∀ (learner : Guesser Nat Nat) k,
      A.run (fun seen => some (learner seen)) k = forcedBit learner k := by
  have ⟨stage, forces⟩ := forceChange_algorithm
  have ⟨count, counts⟩ := (@input (.tossed .nat) .nat .nat).succ.range
  have ⟨read, reads⟩ :=
    (@last (.tossed .nat) .nat .nat (.list .bool)).getD input.up (constant .bool false)
  refine ⟨.andThen (.both (.operation .input) (.fold count (.operation (.constant []))
    (.andThen (.operation .second) stage))) read, fun learner k => ?_⟩
  have stages (items : List Nat) : items.foldrM (fun _ bits => forceChange learner bits 0) [] =
      forcedStages learner items.length := by
    induction items <;> simp_all [forcedStages]
  simp only [Algorithm.run, Operation.apply, counts learner _, Option.bind_eq_bind,
    Option.bind_some, forces, stages, List.length_range, forcedBit]
  cases forcedStages learner (k + 1)
  · rfl
  · exact reads learner _

theorem ConstantOrForced.computableFrom {learner : Guesser Nat Nat} {f : Nat → Bool} :
    ConstantOrForced learner f → ComputableFrom (.tossed .nat) .nat learner .nat .bool f
  | .inl ⟨bits, b, same⟩ => same ▸ ((constant (.list .bool) bits).getD input
      (constant .bool b)).computableFrom (q := .tossed .nat) (r := .nat) learner
  | .inr forced => forcedBit_algorithm.imp fun _ runs k => (runs learner k).trans (forced k)

theorem onParities_computableFrom (learner : Guesser Bool Nat) :
    ComputableFrom (.tossed .bool) .nat learner (.tossed .nat) .nat learner.onParities :=
  ((@input (.tossed .bool) .nat (.tossed .nat)).map
    (last.first.odd.both (last.andThen last))).call.computableFrom learner

end LimitLearn
