import Proofs.Groups
/-! # A rival may be picked by the sample, if the shares of all that could be sum to at most 1 -/
namespace LimitLearn.Fit
variable {α ι : Type} {p : α → Rat}

/-- A way to predict samples that starts with mass 1, and ignores their order. -/
structure IsRival (Q : List α → Rat) : Prop where
  predictor : IsPredictor Q
  start : Q [] = 1
  exchangeable : ∀ {xs ys}, xs.Perm ys → Q xs = Q ys

theorem someLeads_perm {R : List (List α → Rat)} (hR : ∀ Q ∈ R, IsRival Q) {xs ys : List α}
    (h : xs.Perm ys) (bits : Nat) (share : Rat) :
    someLeads p bits share R xs = someLeads p bits share R ys := by
  rw [Bool.eq_iff_iff]
  simp only [someLeads, List.any_eq_true, likelihood_perm h]
  exact exists_congr fun Q => and_congr_right fun hQ => by rw [(hR Q hQ).exchangeable h]

private theorem predictor_sum {Q : ι → List α → Rat} {L : List ι} (h : ∀ i ∈ L, IsPredictor (Q i)) :
    IsPredictor fun seen => sum L (Q · seen) :=
  ⟨fun seen => by
    simpa [sum_const] using sum_le_sum (f := fun _ => 0) fun i hi => (h i hi).nonneg seen,
  fun seen S hS => by rw [sum_comm]; exact sum_le_sum fun i hi => (h i hi).step seen S hS⟩

theorem picked_rivals_are_valid [DecidableEq ι] (hp : IsModel p) {w : ι → Rat} (hw : IsModel w)
    {R : ι → List (List α → Rat)} (hR : ∀ i, ∀ Q ∈ R i, IsRival Q) (pick : List α → ι)
    (bits : Nat) : EverAtMost p 0
      (fun seen => someLeads p bits (w (pick seen)) (R (pick seen)) seen) (weight bits) := by
  intro S n hS
  -- Finitely many samples pick finitely many rivals, and Ville's inequality covers their mixture.
  let picked := distinct <| (samples S n).flatMap fun xs =>
    (List.range (xs.length + 1)).map fun k => pick (xs.take k)
  have part (i : ι) : 0 ≤ w i / (R i).length := div_nonneg (hw.nonneg i) Rat.natCast_nonneg
  have group (i : ι) := (predictor_sum (Q := id) fun Q h => (hR i Q h).predictor).scale (part i)
  have positive : (0 : Rat) < 2 ^ bits := Rat.pow_pos (by decide)
  refine Rat.le_trans (chance_mono hp.nonneg ?_)
    (Rat.le_trans (ville hp (predictor_sum (L := picked) fun i _ => group i) positive S n hS) ?_)
  · rintro xs drawn ⟨seen, begins, _, leads⟩
    simp only [someLeads, List.any_eq_true, decide_eq_true_eq] at leads
    obtain ⟨Q, member, ahead⟩ := leads
    have among : pick seen ∈ picked := mem_distinct.2 <| List.mem_flatMap.2 ⟨xs, drawn,
      List.mem_map.2 ⟨seen.length, List.mem_range.2 (Nat.lt_succ_of_le begins.length_le),
        by rw [← List.prefix_iff_eq_take.1 begins]⟩⟩
    refine ⟨seen, begins, Nat.zero_le _, Rat.le_trans ahead (Rat.le_trans ?_
      (le_sum (fun i => (group i).nonneg seen) among))⟩
    refine Rat.mul_le_mul_of_nonneg_left ?_ (part _)
    obtain ⟨A, B, split⟩ := List.append_of_mem member
    have rest := (predictor_sum (Q := id) (L := A ++ B) fun Q h =>
      (hR (pick seen) Q (by grind)).predictor).nonneg seen
    simp only [split, sum_append, sum, id] at rest ⊢; grind
  · rw [div_le_iff positive, weight_mul_pow]
    refine Rat.le_trans (sum_le_sum fun i _ => ?_) (hw.mass picked (nodup_distinct _))
    rw [sum_congr (f := fun Q : List α → Rat => id Q []) (g := fun _ => 1) fun Q h => (hR i Q h).start, sum_const]
    simpa using div_mul_le (hw.nonneg i) _

variable [DecidableEq α]

theorem uniform_isModel (A : List α) : IsModel (uniform A) := by
  have each : (0 : Rat) ≤ 1 / A.length := div_nonneg (by decide) Rat.natCast_nonneg
  refine ⟨fun x => by unfold uniform; grind, fun S hS => ?_⟩
  have inside : sum S (uniform A) = sum (S.filter (· ∈ A)) fun _ => 1 / A.length := by
    clear hS
    induction S with
    | nil => rfl
    | cons x S ih => by_cases h : x ∈ A <;> simp [sum, h, ih, uniform, Rat.zero_add]
  rw [inside]
  refine Rat.le_trans (sum_le_of_subset (T := A) (fun _ => each) (hS.filter _) (by simp)) ?_
  rw [sum_const]
  simpa [Rat.mul_comm] using div_mul_le (by decide : (0 : Rat) ≤ 1) A.length

theorem shareOf_isModel : IsModel shareOf := by
  have cast (n : Nat) := @Rat.natCast_nonneg n
  have nonneg (n : Nat) : 0 ≤ shareOf n :=
    div_nonneg (by decide) (Rat.mul_nonneg (by grind) (by grind))
  have first (n : Nat) : sum (List.range n) shareOf = 1 - 1 / (n + 1) := by
    induction n with
    | zero => decide +kernel
    | succ n ih =>
      have h1 : (n + 1 : Rat) ≠ 0 := by grind
      have h2 : (n + 2 : Rat) ≠ 0 := by grind
      simp only [List.range_succ, sum_append, ih, sum, shareOf, Rat.natCast_add]; grind
  refine ⟨nonneg, fun S hS => ?_⟩
  have ⟨N, above⟩ := eventually_all (S := S) (P := fun x n => x < n) fun x _ => ⟨x + 1, by omega⟩
  have := sum_le_of_subset (T := List.range N) nonneg hS (by simpa using above N (Nat.le_refl _))
  have : (0 : Rat) ≤ 1 / (N + 1) := div_nonneg (by decide) (by grind)
  grind

/-- Lists of one length are among all the sequences of that length over their members. -/
theorem sum_le_sum_samples {S : List (List α)} {f : List α → Rat} {n : Nat} (hf : ∀ x, 0 ≤ f x)
    (hS : S.Nodup) (size : ∀ x ∈ S, x.length = n) :
    sum S f ≤ sum (samples (distinct S.flatten) n) f := by
  have among {T x : List α} (h : ∀ t ∈ x, t ∈ T) : x ∈ samples T x.length := by
    induction x <;> simp_all [samples]
  exact sum_le_of_subset hf hS fun x hx => size x hx ▸
    among fun t ht => mem_distinct.2 (List.mem_flatten.2 ⟨x, hx, ht⟩)

theorem listShare_isModel (hp : IsModel p) : IsModel (listShare p) :=
  ⟨fun _ => Rat.mul_nonneg (shareOf_isModel.nonneg _) (likelihood_nonneg hp.nonneg _),
  fun _ hS => shareOf_isModel.sum_grouped_le (g := List.length) hS (by decide) fun n T hT size =>
    Rat.le_trans (sum_le_sum_samples (likelihood_nonneg hp.nonneg) hT size) <| by
      simpa [Process.chance, likelihood] using Process.chance_le_start (n := n) (E := fun _ => True)
        hp.process.toIsPredictor (nodup_distinct T.flatten)⟩

theorem spellingShare_isModel : IsModel spellingShare :=
  listShare_isModel (listShare_isModel (uniform_isModel _))

theorem pair_isModel {w : ι → Rat} (hp : IsModel p) (hw : IsModel w) :
    IsModel fun pair : α × ι => p pair.1 * w pair.2 :=
  ⟨fun _ => Rat.mul_nonneg (hp.nonneg _) (hw.nonneg _),
  fun _ hS => hp.sum_grouped_le (g := Prod.fst) hS (by decide) fun c T hT same => by
    rw [← sum_map Prod.snd]
    exact hw.mass _ (List.pairwise_map.2 (hT.imp_of_mem fun _ _ _ _ => by grind))⟩

end LimitLearn.Fit
