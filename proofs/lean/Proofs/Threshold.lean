import Proofs.Choice
import Proofs.Logarithm
import Proofs.Rival
import Proofs.StrongLaw
/-! # The truth comes to stay within the threshold, and each wrong model to stay outside it -/
namespace LimitLearn
variable {α : Type} [DecidableEq α] {p q : α → Rat}

private def Fits (q : α → Rat) (seen : List α) : Prop :=
  ∀ x ∈ seen, atMostLn (deviation q seen x) seen.length

theorem within_of_not_strays {seen : List α} {y : α} (drawn : 0 < seen.length)
    (settled : ¬ Strays p y seen) : atMostLn (deviation p seen y) seen.length :=
  atMostLn_of_le drawn (deviation_nonneg ..) (Rat.not_lt.1 settled)

/-- Two numbers a fixed gap apart cannot both stay within `√(ln n / n)` of a third. -/
theorem not_both_within {g : Rat} (gap : 0 < g) : ∃ N, ∀ n : Nat, N ≤ n → ∀ a b c : Rat,
    b + g ≤ a → atMostLn (n * (a - c) ^ 2) n → ¬ atMostLn (n * (b - c) ^ 2) n := by
  have apart : 0 < g ^ 2 / 4 := div_pos (Rat.pow_pos gap) (by decide)
  have halfway (a b c : Rat) (h : b + g ≤ a) :
      g ^ 2 / 4 ≤ (a - c) ^ 2 ∨ g ^ 2 / 4 ≤ (b - c) ^ 2 := by
    have := pow_le_pow (Rat.le_of_lt gap) (b := a - b) (by grind) 2
    have := sq_nonneg (a + b - 2 * c); grind
  generalize g ^ 2 / 4 = d at apart halfway
  have square := Rat.mul_pos apart apart
  refine ⟨(3 / (d * d)).ceil.toNat + 1, fun n late a b c h ha hb => ?_⟩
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
  exact (halfway a b c h).elim (far _ · ha) (far _ · hb)

private theorem wrong_model_drops_out (hp : IsModel p) (hq : IsModel q) (wrong : q ≠ p) :
    EventuallyAlways p fun seen => ¬ Fits q seen := by
  by_cases short : ∃ y, q y < p y
  · -- That sentence comes to be seen, with a frequency too near `p y` to be near `q y`.
    have ⟨y, less⟩ := short
    have ⟨A, hA⟩ := not_both_within (g := p y - q y) (by grind)
    have ⟨B, hB⟩ := not_both_within (g := p y) (by have := hq.nonneg y; grind)
    refine (eventually_settles hp y).imp_from hp (A + B + 1) fun seen late settled fits => ?_
    have near := within_of_not_strays (by omega) settled
    by_cases met : y ∈ seen
    · exact hA _ (by omega) _ _ _ (by grind) near (fits y met)
    · refine hB _ (by omega) _ 0 _ (by grind) near ?_
      rw [List.count_eq_zero_of_not_mem met,
        show (seen.length : Rat) * (0 - (0 : Nat) / seen.length) ^ 2 = 0 by simp; grind]
      exact atMostLn_of_le (by omega) Rat.le_refl (div_nonneg Rat.natCast_nonneg (by decide))
  · -- Otherwise the truth has mass below 1, and an endless run of draws has no chance at all.
    have above (y : α) : p y ≤ q y := Rat.not_lt.1 fun h => short ⟨y, h⟩
    have ⟨x, differ⟩ : ∃ x, p x ≠ q x :=
      Classical.not_forall.1 fun same => wrong (funext same).symm
    refine (rival_falls_behind hp hq differ 0 0).imp_from hp 0 fun seen _ behind _ => ?_
    exact Rat.not_lt.2 (likelihood_mono (xs := seen) hp.nonneg fun x _ => above x)
      (by simpa [weight_zero] using behind)

/-- If the truth passes a test, then so does the model that is picked, and it comes no later. -/
theorem first_passing {passes : Nat → Bool} {truth n : Nat} (inView : truth ∈ List.range n)
    (fits : passes truth) : let picked := ((List.range n).find? passes).getD 0
    picked ∈ List.range (truth + 1) ∧ passes picked := by
  cases found : (List.range n).find? passes with
  | none => exact absurd fits (List.find?_eq_none.1 found truth inView)
  | some i =>
    have ⟨passed, _, first⟩ := List.find?_range_eq_some.1 found
    refine ⟨List.mem_range.2 <| Nat.lt_succ_of_le (Nat.le_of_not_lt fun later => ?_), passed⟩
    simpa [fits] using first truth later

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
  have ⟨early, passes⟩ := first_passing (passes := fun i =>
    seen.all fun x => atMostLn (deviation (C.model i) seen x) seen.length)
    inView (List.all_eq_true.2 fits)
  exact right _ early (List.all_eq_true.1 passes)

end LimitLearn
