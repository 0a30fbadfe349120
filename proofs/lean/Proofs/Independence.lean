import Spec.Independence
import Proofs.Coarsening
import Proofs.Gibbs
import Proofs.Shares
/-! # No independent truth beats the best independent model, so Ville's inequality applies -/
namespace LimitLearn.Independence
variable {α : Type} {p : α → Rat}

private theorem withEarlier_snoc (earlier xs : List α) (x : α) :
    withEarlier earlier (xs ++ [x]) = withEarlier earlier xs ++ [(earlier ++ xs, x)] := by
  induction xs generalizing earlier <;> simp_all [withEarlier]

private theorem sequential {next : List α → α → Rat} (h : ∀ seen, IsModel (next seen)) :
    IsProcess fun xs => likelihood (fun e : List α × α => next e.1 e.2) (withEarlier [] xs) := by
  have nonneg := likelihood_nonneg (p := fun e : List α × α => next e.1 e.2) fun e => (h _).nonneg _
  refine ⟨⟨fun _ => nonneg _, fun seen S hS => ?_⟩, rfl⟩
  simpa [withEarlier_snoc, likelihood_snoc, sum_mul] using
    Rat.mul_le_mul_of_nonneg_left ((h seen).mass S hS) (nonneg _)

section OneRival
open Classical
variable (p) (S : List α) (r : Rival α)

/-- The classes of draws from `S` are independent draws from this. -/
private def classMass (y : Nat) : Rat := sum (S.filter (r.classOf · = y)) p

/-- The truth, except that the rival gives each class its mass whenever it predicts. -/
private noncomputable def tilted (seen : List α) (x : α) : Rat :=
  match r.context r.classOf seen with
  | none => p x
  | some c => next r.size r.strength (r.predicted seen) c (r.classOf x) *
      ((if x ∈ S then p x else 0) / classMass p S r (r.classOf x))

variable {p S r}

private theorem classMass_isModel (hp : IsModel p) (hS : S.Nodup) : IsModel (classMass p S r) :=
  ⟨fun _ => sum_nonneg hp.nonneg, fun K hK => by
    have grouped :=
      sum_by_group (g := r.classOf) (S := S.filter (r.classOf · ∈ K)) hK (by simp) p
    rw [sum_congr (S := K) (g := classMass p S r) fun y hy => by
      simp only [classMass, List.filter_filter]; congr 2; grind] at grouped
    exact grouped ▸ hp.mass _ (hS.filter _)⟩

private theorem tilted_isModel (hp : IsModel p) (strong : 0 < r.strength) (seen : List α) :
    IsModel (tilted p S r seen) := by
  unfold tilted
  cases r.context r.classOf seen with
  | none => exact hp
  | some c =>
    have urn : IsModel (next r.size r.strength (r.predicted seen) c) :=
      urn_isModel (Fit.uniform_isModel _) (Rat.natCast_pos.2 strong) _
    have mass (y : Nat) : 0 ≤ classMass p S r y := sum_nonneg hp.nonneg
    refine ⟨fun x => Rat.mul_nonneg (urn.nonneg _) (div_nonneg (by grind [hp.nonneg x]) (mass _)),
      fun _ hT => urn.sum_grouped_le (g := r.classOf) hT (by decide) fun y T once same => ?_⟩
    have inside (T : List α) : sum T (fun x => if x ∈ S then p x else 0) =
        sum (T.filter (· ∈ S)) p := by
      induction T with
      | nil => rfl
      | cons x T ih => by_cases h : x ∈ S <;> simp [sum, h, ih, Rat.zero_add]
    have part : sum (T.filter (· ∈ S)) p ≤ classMass p S r y :=
      sum_le_of_subset hp.nonneg (once.filter _) (by grind)
    rw [sum_congr (g := fun x => 1 / classMass p S r y * if x ∈ S then p x else 0) (by grind),
      sum_mul, inside]
    refine Rat.le_trans (Rat.mul_le_mul_of_nonneg_left part (div_nonneg (by decide) (mass y))) ?_
    by_cases empty : classMass p S r y = 0
    · rw [empty]; decide +kernel
    · grind

private theorem tilted_likelihood (hp : IsModel p) (xs : List α) (drawn : ∀ x ∈ xs, x ∈ S) :
    likelihood (fun e : List α × α => tilted p S r e.1 e.2) (withEarlier [] xs) *
      likelihood (classMass p S r) ((r.predicted xs).map (·.2)) =
    likelihood p xs * r.probability xs := by
  obtain ⟨ys, rfl⟩ : ∃ ys : List α, ys.reverse = xs := ⟨xs.reverse, by simp⟩
  induction ys with
  | nil => rfl
  | cons x ys ih =>
    have ih := ih (by grind)
    have listed : x ∈ S := drawn x (by simp)
    have part : p x ≤ classMass p S r (r.classOf x) := le_sum hp.nonneg (by simp [listed])
    have cancel : p x / classMass p S r (r.classOf x) * classMass p S r (r.classOf x) = p x := by
      have := hp.nonneg x; grind
    have step : r.predicted (ys.reverse ++ [x]) = r.predicted ys.reverse ++
        ((r.context r.classOf ys.reverse).map (·, r.classOf x)).toList := by
      cases h : r.context r.classOf ys.reverse <;> simp [Rival.predicted, withEarlier_snoc, h]
    simp only [List.reverse_cons, Rival.probability, step, withEarlier_snoc, likelihood_snoc,
      List.nil_append] at ih ⊢
    generalize likelihood (fun e : List α × α => tilted p S r e.1 e.2) _ = Q at ih ⊢
    cases h : r.context r.classOf ys.reverse <;>
      simp [tilted, h, listed, withEarlier_snoc, likelihood_snoc] <;> grind

private theorem rival_is_valid (hp : IsModel p) (strong : 0 < r.strength) {c : Rat} (hc : 0 < c) :
    EverAtMost p 0 (fun seen => c ≤ r.lead seen) (1 / c) := by
  intro S n hS
  have hQ := sequential (tilted_isModel (S := S) hp strong)
  refine Rat.le_trans (chance_mono hp.nonneg ?_)
    (hQ.start ▸ ville hp.process hQ.toIsPredictor hc S n hS)
  rintro xs drawn ⟨seen, begins, _, ahead⟩
  have ⟨positive, best⟩ :=
    frequency_is_likeliest (classMass_isModel (r := r) hp hS) ((r.predicted seen).map (·.2))
  have same := tilted_likelihood (r := r) hp seen fun x h =>
    mem_of_mem_samples drawn x (begins.subset h)
  have low := Rat.mul_le_mul_of_nonneg_left ((le_div_iff positive).1 ahead)
    (likelihood_nonneg hp.nonneg seen)
  have high := Rat.mul_le_mul_of_nonneg_left best (hQ.nonneg seen)
  exact ⟨seen, begins, Nat.zero_le _, Rat.le_of_mul_le_mul_right (by grind) positive⟩

end OneRival

/-- The draws may pick the rivals that are tried, because all of them have a share. -/
private theorem group_is_valid (hp : IsModel p) {views : List (α → Nat)} {sizes : List Nat}
    {contexts : (α → Nat) → List (Context α)} {tried : List α → List (Rival α)}
    (among : ∀ seen, ∀ r ∈ tried seen, r ∈ rivals views sizes contexts) {share : Rat}
    (positive : 0 < share) (bits : Nat) : EverAtMost p 0 (fun seen =>
      (weighted share (rivals views sizes contexts) (tried seen) seen).any (2 ^ bits ≤ ·))
      (share * weight bits) := by
  have strong : ∀ r ∈ rivals views sizes contexts, 0 < r.strength := by simp [rivals]; grind
  generalize rivals views sizes contexts = R at *
  have part (r : {r // r ∈ R}) : 0 < share / R.length :=
    (Rat.lt_div_iff (Rat.natCast_pos.2 (List.length_pos_of_mem r.2))).2 (by grind)
  have level : (0 : Rat) < 2 ^ bits := Rat.pow_pos (by decide)
  have each (r : {r // r ∈ R}) := rival_is_valid hp (strong _ r.2)
    (c := 2 ^ bits / (share / R.length)) ((Rat.lt_div_iff (part r)).2 (by grind))
  refine (Process.EverAtMost.any hp.process each R.attach).mono hp (Nat.le_refl _)
    (fun seen _ ahead => ?_) ?_
  · simp only [weighted, List.any_map, List.any_eq_true, Function.comp, decide_eq_true_eq] at ahead
    obtain ⟨r, listed, ahead⟩ := ahead
    exact ⟨⟨r, among seen r listed⟩, List.mem_attach ..,
      (div_le_iff (part ⟨r, among seen r listed⟩)).2 (by grind)⟩
  · have inverse := Rat.inv_eq_of_mul_eq_one ((Rat.mul_comm ..).trans (weight_mul_pow bits))
    have := div_mul_le (Rat.le_of_lt (Rat.mul_pos positive (weight_pos bits))) R.length
    rw [sum_const, List.length_attach, Rat.div_def 1, Rat.div_def (2 ^ bits), Rat.inv_mul_rev,
      Rat.inv_inv, inverse]
    grind

theorem is_valid (hp : IsModel p) (views : List (α → Nat)) (opening bits : Nat) :
    EverAtMost p 0 (isRejected views opening bits ·) (weight bits) := by
  simp only [isRejected, weightedLeads, List.any_append, Bool.or_eq_true]
  refine (((group_is_valid hp ?_ (share := 7 / 8) (by decide +kernel) bits).or hp
    (group_is_valid hp ?_ (share := 1 / 16) (by decide +kernel) bits)).or hp
    (group_is_valid hp ?_ (share := 1 / 16) (by decide +kernel) bits)).mono hp (Nat.le_refl _)
    (fun _ _ h => h) (by grind)
  · exact fun _ _ h => h
  · exact fun _ _ h => h
  · simp only [rivals, List.mem_flatMap, List.mem_map, List.mem_filter]
    rintro _ _ ⟨view, viewed, _, ⟨lag, ⟨listed, _⟩, rfl⟩, rest⟩
    exact ⟨view, viewed, _, ⟨lag, listed, rfl⟩, rest⟩

end LimitLearn.Independence
