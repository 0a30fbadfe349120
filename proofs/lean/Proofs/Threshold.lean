import Proofs.Choice
import Proofs.Logarithm
import Proofs.Rival
import Proofs.StrongLaw
/-! # The truth comes to stay within the threshold, and each wrong model to stay outside it -/
namespace LimitLearn
variable {α : Type} [DecidableEq α] {p q : α → Rat}

private def Fits (q : α → Rat) (seen : List α) : Prop :=
  ∀ x ∈ seen, atMostLn (deviation q seen x) seen.length

private theorem within_of_not_strays {seen : List α} {y : α} (drawn : 0 < seen.length)
    (settled : ¬ Strays p y seen) : atMostLn (deviation p seen y) seen.length :=
  atMostLn_of_le drawn (deviation_nonneg ..) (Rat.not_lt.1 settled)

/-- Two numbers that differ cannot both stay within `√(ln n / n)` of a third. -/
private theorem not_both_within {a b : Rat} (differ : a ≠ b) : ∃ N, ∀ n : Nat, N ≤ n → ∀ c : Rat,
    atMostLn (n * (a - c) ^ 2) n → ¬ atMostLn (n * (b - c) ^ 2) n := by
  have apart : 0 < (a - b) ^ 2 / 4 :=
    div_pos (Rat.lt_of_le_of_ne (sq_nonneg _) (by grind)) (by decide)
  have halfway (c : Rat) : (a - b) ^ 2 / 4 ≤ (a - c) ^ 2 ∨ (a - b) ^ 2 / 4 ≤ (b - c) ^ 2 := by
    have := sq_nonneg (a + b - 2 * c); grind
  generalize (a - b) ^ 2 / 4 = d at apart halfway
  have square := Rat.mul_pos apart apart
  refine ⟨(3 / (d * d)).ceil.toNat + 1, fun n late c ha hb => ?_⟩
  have hn : (0 : Rat) < n := Rat.natCast_pos.2 (by omega)
  have large : 3 ≤ n * (d * d) := Rat.le_trans (le_ceil_mul 3 square)
    (Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 (by omega)) (Rat.le_of_lt square))
  have far (e : Rat) (le : d ≤ e) : ¬ atMostLn (n * e) n := fun within => by
    have low := Rat.le_of_lt (Rat.mul_pos hn apart)
    have scaled := Rat.mul_le_mul_of_nonneg_left le (Rat.le_of_lt hn)
    have := Rat.le_trans (mul_le_mul scaled scaled low low)
      (sq_le_of_atMostLn (Rat.le_trans low scaled) within)
    have := Rat.mul_le_mul_of_nonneg_left large (Rat.le_of_lt hn)
    grind
  exact (halfway c).elim (far _ · ha) (far _ · hb)

private theorem wrong_model_drops_out (hp : IsModel p) (hq : IsModel q) (wrong : q ≠ p) :
    EventuallyAlways p fun seen => ¬ Fits q seen := by
  by_cases short : ∃ y, q y < p y
  · -- That sentence comes to be seen, with a frequency too near `p y` to be near `q y`.
    have ⟨y, less⟩ := short
    have ⟨A, hA⟩ := not_both_within (Rat.ne_of_gt less)
    have ⟨B, hB⟩ := not_both_within (a := p y) (b := 0) (by have := hq.nonneg y; grind)
    refine (eventually_settles hp y).imp_from hp (A + B + 1) fun seen late settled fits => ?_
    have near := within_of_not_strays (by omega) settled
    by_cases met : y ∈ seen
    · exact hA _ (by omega) _ near (fits y met)
    · refine hB _ (by omega) _ near ?_
      rw [List.count_eq_zero_of_not_mem met,
        show (seen.length : Rat) * (0 - (0 : Nat) / seen.length) ^ 2 = 0 by simp; grind]
      exact atMostLn_of_le (by omega) Rat.le_refl (div_nonneg Rat.natCast_nonneg (by decide))
  · -- Otherwise the truth has mass below 1, and an endless run of draws has no chance at all.
    have above (y : α) : p y ≤ q y := Rat.not_lt.1 fun h => short ⟨y, h⟩
    have ⟨x, differ⟩ : ∃ x, p x ≠ q x :=
      Classical.not_forall.1 fun same => wrong (funext same).symm
    have likelier (xs : List α) : likelihood p xs ≤ likelihood q xs := by
      induction xs with
      | nil => exact Rat.le_refl
      | cons y xs ih => exact mul_le_mul (above y) ih (hp.nonneg y) (likelihood_nonneg hp.nonneg _)
    refine (rival_falls_behind hp hq differ 0 0).imp_from hp 0 fun seen _ behind _ => ?_
    exact Rat.not_lt.2 (likelier seen) (by simpa [weight_zero] using behind)

theorem threshold_identifies {C : Class α} (models : ∀ i, IsModel (C.model i)) (reach truth : Nat) :
    Identifies (C.threshold atMostLn reach) (C.model truth) := by
  have hp := models truth
  have earlier := Process.EventuallyAlways.all hp.process (L := List.range (truth + 1))
    (E := fun i seen => Fits (C.model i) seen → C.model i = C.model truth) fun i _ => by
      by_cases right : C.model i = C.model truth
      · exact .of_sure (N := 0) fun _ _ _ => right
      · exact (wrong_model_drops_out hp (models i) right).imp_from hp 0
          fun _ _ out fits => absurd fits out
  have stays : EventuallyAlways (C.model truth) fun seen =>
      truth ∈ listed reach seen.length ∧ Fits (C.model truth) seen :=
    (eventually_all_settle hp).imp_from hp _ fun seen late settled => ⟨mem_listed reach late,
      fun y hy => within_of_not_strays (List.length_pos_of_mem hy) (settled y hy)⟩
  refine earlier.imp₂ hp stays fun seen right ⟨inView, fits⟩ => ?_
  simp only [Class.threshold]
  cases found : List.find? _ (listed reach seen.length) with
  | none => exact absurd (List.all_eq_true.2 fits) (List.find?_eq_none.1 found truth inView)
  | some i =>
    have ⟨passes, _, first⟩ := List.find?_range_eq_some.1 found
    refine right i (List.mem_range.2 <| Nat.lt_succ_of_le (Nat.le_of_not_lt fun later => ?_))
      (List.all_eq_true.1 passes)
    simpa [List.all_eq_true.2 fits] using first truth later

end LimitLearn
