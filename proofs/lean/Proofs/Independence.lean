import Spec.Independence
import Proofs.Coarsening
import Proofs.Gibbs
import Proofs.Shares
/-! # No independent truth beats the best independent model, so Ville's inequality applies -/
namespace LimitLearn.Independence
variable {α β : Type} {p : α → Rat}

private theorem withEarlier_snoc (earlier xs : List α) (x : α) :
    withEarlier earlier (xs ++ [x]) = withEarlier earlier xs ++ [(earlier ++ xs, x)] := by
  induction xs generalizing earlier <;> simp_all [withEarlier]

private theorem sequential {next : List α → α → Rat} (h : ∀ seen, IsModel (next seen)) :
    IsProcess fun xs => likelihood (fun e : List α × α => next e.1 e.2) (withEarlier [] xs) := by
  have nonneg := likelihood_nonneg (p := fun e : List α × α => next e.1 e.2) fun e => (h _).nonneg _
  refine ⟨⟨fun _ => nonneg _, fun seen S hS => ?_⟩, rfl⟩
  simpa [withEarlier_snoc, likelihood_snoc, sum_mul] using
    Rat.mul_le_mul_of_nonneg_left ((h seen).mass S hS) (nonneg _)

private theorem rival_is_valid [DecidableEq β] (hp : IsModel p) (f : α → β) {Q : List β → Rat}
    (hQ : IsProcess Q) {c : Rat} (hc : 0 < c) : EverAtMost p 0 (fun seen =>
      c ≤ Q (seen.map f) / likelihood (frequency (seen.map f)) (seen.map f)) (1 / c) := by
  intro S n hS
  classical
  -- The classes of draws from `S` are independent draws from `q`.
  let q (y : β) := sum (S.filter (f · = y)) p
  have hq : IsModel q := ⟨fun _ => sum_nonneg hp.nonneg, fun K hK => by
    have grouped := sum_by_group (g := f) (S := S.filter (f · ∈ K)) hK (by simp) p
    rw [sum_congr (S := K) (g := q) fun y hy => by
      simp only [q, List.filter_filter]; congr 2; grind] at grouped
    exact grouped ▸ hp.mass _ (hS.filter _)⟩
  have image := chance_map_le (S := S) (T := distinct (S.map f)) (f := f) hp.nonneg hq.nonneg
    fun g _ => by
      rw [sum_by_group (g := f) (nodup_distinct (S.map f)) fun x h =>
        mem_distinct.2 (List.mem_map_of_mem h)]
      refine sum_le_sum fun y _ => ?_
      rw [sum_congr (g := fun x => g y * p x) (by grind), sum_mul, Rat.mul_comm]
      exact Rat.le_refl
  refine Rat.le_trans (Rat.le_trans (chance_mono hp.nonneg ?_) (image n _))
    (hQ.start ▸ ville hq.process hQ.toIsPredictor hc _ n (nodup_distinct (S.map f)))
  rintro xs _ ⟨seen, begins, _, ahead⟩
  have ⟨positive, best⟩ := frequency_is_likeliest hq (seen.map f)
  exact ⟨_, begins.map f, Nat.zero_le _, Rat.le_trans
    (Rat.mul_le_mul_of_nonneg_left best (Rat.le_of_lt hc)) ((le_div_iff positive).1 ahead)⟩

private theorem rivals_predict (views : List (α → Nat)) : ∀ r ∈ rivals views, IsProcess r.2 := by
  simp only [rivals, List.forall_mem_flatMap, List.forall_mem_map]
  intro _ _ size _ context _ strength listed
  have positive : (0 : Rat) < (strength : Nat) := Rat.natCast_pos.2 (by grind)
  exact sequential (next := next size strength context) fun _ =>
    urn_isModel (Fit.uniform_isModel _) positive _

theorem is_valid (hp : IsModel p) (views : List (α → Nat)) (bits : Nat) :
    EverAtMost p 0 (isRejected views bits ·) (weight bits) := by
  have processes := rivals_predict views
  simp only [isRejected, leads, List.any_map, List.any_eq_true, Function.comp, decide_eq_true_eq]
  generalize rivals views = R at *
  have level : (0 : Rat) < 2 ^ bits := Rat.pow_pos (by decide)
  have each (r : {r // r ∈ R}) := rival_is_valid hp r.1.1 (processes _ r.2)
    (Rat.mul_pos (Rat.natCast_pos.2 (List.length_pos_of_mem r.2)) level)
  refine (Process.EverAtMost.any hp.process each R.attach).mono hp (Nat.le_refl _)
    (fun _ _ ⟨r, listed, ahead⟩ => ⟨⟨r, listed⟩, List.mem_attach .., ahead⟩) ?_
  rw [sum_const, List.length_attach, Rat.mul_comm, Rat.div_def, Rat.one_mul, Rat.inv_mul_rev,
    Rat.inv_eq_of_mul_eq_one ((Rat.mul_comm ..).trans (weight_mul_pow bits)), ← Rat.div_def]
  exact div_mul_le (Rat.le_of_lt (weight_pos bits)) _

end LimitLearn.Independence
