import Proofs.RealChance
import Proofs.Threshold
/-! # The threshold theorem, for probabilities that can only be approximated -/
namespace LimitLearn.Approximable
variable {α : Type} [DecidableEq α] {p q : Approximable α}

private def Fits (q : Approximable α) (seen : List α) : Prop :=
  ∀ x ∈ seen, atMostLn (deviation (q.nearest seen) seen x) seen.length

private theorem clamp_nearer {low high a : Rat} (c : Rat) (h1 : low ≤ a) (h2 : a ≤ high) :
    (max low (min high c) - c) ^ 2 ≤ (a - c) ^ 2 := by
  by_cases under : c < low
  · rw [show max low (min high c) = low by grind]
    exact pow_le_pow (by grind) (by grind) 2
  by_cases over : high < c
  · rw [show max low (min high c) = high by grind]
    have := pow_le_pow (a := c - high) (b := c - a) (by grind) (by grind) 2
    grind
  · rw [show max low (min high c) = c by grind]
    have := sq_nonneg (a - c); grind

private theorem truth_stays (hp : p.Valid) : p.Eventually (Fits p) := by
  refine (Eventually.of_uniform hp fun _ => all_settle_uniformly).imp_from hp 0 ?_
  intro seen _ ⟨r, below, raised, settled⟩ x met
  refine within_of_not_strays (List.length_pos_of_mem met) fun strays => settled x met ?_
  have nearer := clamp_nearer (seen.count x / seen.length)
    (raised x (seen.length.log2 + 1) (Nat.succ_le_succ (Nat.log2_le_self _)))
    ((below x).2 (seen.length.log2 + 1))
  exact Std.lt_of_lt_of_le strays (Rat.mul_le_mul_of_nonneg_left nearer Rat.natCast_nonneg)

/-- The sentence comes to be seen, with a frequency too near the truth to be near the rival. -/
private theorem short_model_drops_out (hp : p.Valid) (hq : q.Valid) {y : α} {b : Nat}
    (less : q.high y b < p.low y b) : p.Eventually fun seen => ¬ Fits q seen := by
  have gap : 0 < (p.low y b - q.high y b) / 2 := by grind
  have ⟨A, hA⟩ := not_both_within gap
  have ⟨B, fine⟩ := exists_small_weight 1 gap
  refine (Eventually.of_uniform hp fun _ => settles_uniformly y).imp_from hp (A + b + 2 ^ B) ?_
  intro seen late ⟨r, _, raised, settled⟩ fits
  have := Nat.two_pow_pos B
  have near := within_of_not_strays (by omega) settled
  have high := raised y b (by omega)
  by_cases met : y ∈ seen
  · refine hA _ (by omega) _ _ _ ?_ near (fits y met)
    have := weight_antitone (m := B) (n := seen.length.log2 + 1)
      (Nat.le_succ_of_le ((Nat.le_log2 (by omega)).2 (by omega)))
    have := hq.close y (seen.length.log2 + 1)
    have := hq.overlap y (seen.length.log2 + 1) b
    have := weight_pos (seen.length.log2 + 1)
    have : q.nearest seen y ≤ q.low y (seen.length.log2 + 1) + weight (seen.length.log2 + 1) := by
      simp only [nearest]; grind
    grind
  · refine hA _ (by omega) _ 0 _ (by have := hq.nonneg y b; grind) near ?_
    rw [List.count_eq_zero_of_not_mem met,
      show (seen.length : Rat) * (0 - (0 : Nat) / seen.length) ^ 2 = 0 by simp; grind]
    exact atMostLn_of_le (by omega) Rat.le_refl (div_nonneg Rat.natCast_nonneg (by decide))

/-- A model that is nowhere below the truth, and somewhere above it, shows that it loses mass. -/
private theorem loses_mass (hp : p.Valid) (hq : q.Valid) (over : ∀ x b, p.low x b ≤ q.high x b)
    {y : α} {b : Nat} {r : α → Rat} (below : p.Above r) {S : List α} (hS : S.Nodup)
    (less : p.high y b < q.low y b) : sum S r ≤ 1 - (q.low y b - p.high y b) := by
  have also : q.Above r := fun x => ⟨(below x).1, fun bits => le_of_le_add_weight 2 fun k => by
    have := (below x).2 k; have := hp.close x k; have := over x k; have := hq.close x k
    have := hq.overlap x k bits; grind⟩
  have raised : q.Above fun x => if x = y then q.low y b else r x := fun x => by
    by_cases same : x = y
    · simpa [same] using ⟨by have := hp.nonneg y b; grind, hq.overlap y b⟩
    · simpa [same] using also x
  have mass := (raised.model hq).mass (y :: S.filter (· ≠ y))
    (List.nodup_cons.2 ⟨by simp, hS.filter _⟩)
  have part := sum_le_of_subset (T := y :: S.filter (· ≠ y)) (fun x => (below x).1) hS (by grind)
  rw [sum] at mass part
  rw [sum_congr (g := r) (by grind), if_pos rfl] at mass
  have := (below y).2 b; grind

private theorem only_the_truth_stays (hp : p.Valid) (hq : q.Valid) :
    p.Eventually fun seen => Fits q seen → q.Same p := by
  by_cases short : ∃ y b, q.high y b < p.low y b
  · have ⟨_, _, less⟩ := short
    exact (short_model_drops_out hp hq less).imp_from hp 0 fun _ _ out fits => absurd fits out
  have over (x : α) (b : Nat) : p.low x b ≤ q.high x b := Rat.not_lt.1 fun h => short ⟨x, b, h⟩
  by_cases long : ∃ y b, p.high y b < q.low y b
  · have ⟨y, b, less⟩ := long
    refine .of_lost_mass (m := max 0 (1 - (q.low y b - p.high y b))) (by grind) (by grind)
      fun r below S hS => ?_
    have := loses_mass hp hq over below hS less; grind
  · exact .of_sure 0 fun _ _ _ x b => ⟨Rat.not_lt.1 fun h => long ⟨x, b, h⟩, over x b⟩

theorem threshold_identifies {models : Nat → Approximable α} (valid : ∀ i, (models i).Valid)
    (reach truth : Nat) : (models truth).Eventually fun seen =>
      (models (threshold models atMostLn reach seen)).Same (models truth) := by
  have hp := valid truth
  have earlier :=
    Eventually.all hp (fun i => only_the_truth_stays hp (valid i)) (List.range (truth + 1))
  have stays : (models truth).Eventually fun seen =>
      truth ∈ listed reach seen.length ∧ Fits (models truth) seen :=
    (truth_stays hp).imp_from hp _ fun _ late fits => ⟨mem_listed reach late, fits⟩
  refine earlier.imp₂ hp stays fun seen right ⟨inView, fits⟩ => ?_
  have ⟨early, passes⟩ := first_passing (passes := fun i =>
    seen.all fun x => atMostLn (deviation ((models i).nearest seen) seen x) seen.length)
    inView (List.all_eq_true.2 fits)
  exact right _ early (List.all_eq_true.1 passes)

end LimitLearn.Approximable
