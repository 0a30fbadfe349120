import Proofs.Dominance
/-!
# The urns are valid on a coarsening, and on any other view of the sentences

Draws from `S` have cells drawn from one fixed model, whose lump has what all of `S` leaves it. A
sample leaves at least as much, so whenever the shipped test rejects, so do that model's urns.
-/
namespace LimitLearn
variable {α β : Type} {p : α → Rat} {S : List α} {τ : Rat}

theorem mem_of_mem_samples {n : Nat} {xs : List α} (h : xs ∈ samples S n) :
    ∀ x ∈ xs, x ∈ S := by
  induction n generalizing xs <;> grind [samples]

/-- If `q` on `T` outweighs the image of `p` on `S`, the same holds for any number of draws. -/
theorem chance_map_le {q : β → Rat} {T : List β} {f : α → β} (hp : ∀ x, 0 ≤ p x)
    (hq : ∀ y, 0 ≤ q y) (image : ∀ g : β → Rat, (∀ y, 0 ≤ g y) →
      sum S (fun x => p x * g (f x)) ≤ sum T fun y => q y * g y) (n : Nat) (E : List β → Prop) :
    chance p S n (fun xs => E (xs.map f)) ≤ chance q T n E := by
  induction n generalizing E with
  | zero => exact Rat.le_refl
  | succ n ih =>
    rw [chance_succ, chance_succ]
    refine Rat.le_trans (sum_le_sum fun x _ => ?_) (image _ fun y => sum_nonneg fun ys => ?_)
    · exact Rat.mul_le_mul_of_nonneg_left (ih fun ys => E (f x :: ys)) (hp x)
    · have := likelihood_nonneg hq ys; grind

private theorem sum_cells (g : Option α → Rat) : sum S (fun x => p x * g (cell p τ x)) =
    (sum S p - sum (S.filter (τ ≤ p ·)) p) * g none +
      sum (S.filter (τ ≤ p ·)) fun x => p x * g (some x) := by
  induction S with
  | nil => simp only [List.filter_nil, sum]; grind
  | cons x S ih =>
    rw [sum, ih]
    by_cases h : τ ≤ p x <;> simp [h, cell, sum] <;> grind

private theorem lumpMass_antitone (hp : IsModel p) {T : List α} (hS : S.Nodup)
    (sub : ∀ x ∈ S, x ∈ T) : lumpMass p τ T ≤ lumpMass p τ S := by
  have := sum_le_of_subset (S := S.filter (τ ≤ p ·)) (T := T.filter (τ ≤ p ·)) hp.nonneg
    (hS.filter _) (by grind)
  grind [lumpMass]

variable [DecidableEq α]

private def cellsOf (p : α → Rat) (τ : Rat) (S : List α) : List (Option α) :=
  none :: (S.filter (τ ≤ p ·)).map some

private def cellModel (p : α → Rat) (τ : Rat) (S : List α) (y : Option α) : Rat :=
  if y ∈ cellsOf p τ S then y.elim (lumpMass p τ S) p else 0

private theorem sum_cellModel (g : Option α → Rat) :
    sum (cellsOf p τ S) (fun y => cellModel p τ S y * g y) =
      lumpMass p τ S * g none + sum (S.filter (τ ≤ p ·)) fun x => p x * g (some x) := by
  rw [sum_congr (g := fun y => y.elim (lumpMass p τ S) p * g y) fun y h => by simp [cellModel, h]]
  simp [cellsOf, sum, sum_map]

private theorem cellModel_isModel (hp : IsModel p) (hS : S.Nodup) : IsModel (cellModel p τ S) := by
  have nonneg (y : Option α) : 0 ≤ cellModel p τ S y := by
    have := hp.mass _ (hS.filter (τ ≤ p ·))
    have := hp.nonneg
    cases y <;> simp only [cellModel, lumpMass, Option.elim] <;> grind
  refine ⟨nonneg, fun T hT => ?_⟩
  have support : sum T (cellModel p τ S) =
      sum (T.filter (· ∈ cellsOf p τ S)) (cellModel p τ S) := by
    clear hT
    induction T with
    | nil => rfl
    | cons y T ih => by_cases h : y ∈ cellsOf p τ S <;> simp [sum, h, ih, cellModel, Rat.zero_add]
  have total := sum_cellModel (p := p) (τ := τ) (S := S) fun _ => 1
  simp only [Rat.mul_one, lumpMass, Rat.sub_add_cancel] at total
  rw [support, ← total]
  exact sum_le_of_subset nonneg (hT.filter _) (by simp)

private theorem cellModel_le (hp : IsModel p) {seen : List α} (sub : ∀ x ∈ seen, x ∈ S)
    (y : Option α) : cellModel p τ S y ≤ y.elim (lumpMass p τ (distinct seen)) p := by
  cases y with
  | none =>
    simpa [cellModel, cellsOf] using
      lumpMass_antitone hp (nodup_distinct seen) fun x h => sub x (mem_distinct.1 h)
  | some x => have := hp.nonneg x; simp only [cellModel, Option.elim]; grind

theorem coarse_urns_are_valid (hp : IsModel p) (τ : Rat) (bits : Nat) :
    EverAtMost p 0 (fun seen => coarseUrnsReject p τ bits seen) (weight bits) := by
  intro S n hS
  have hq := cellModel_isModel (τ := τ) hp hS
  have once : (cellsOf p τ S).Nodup :=
    List.nodup_cons.2 ⟨by simp, (hS.filter _).map some fun _ _ h => by simpa using h⟩
  refine Rat.le_trans (Rat.le_trans (chance_mono hp.nonneg ?_)
    (chance_map_le (f := cell p τ) hp.nonneg hq.nonneg (fun g hg => ?_) n _))
    (urns_are_valid hq bits _ n once)
  · rintro xs drawn ⟨seen, begins, _, rejected⟩
    have sub x (h : x ∈ seen) := mem_of_mem_samples drawn x (begins.subset h)
    exact ⟨_, begins.map _, Nat.zero_le _,
      urnsReject_of_le hq (fun y _ => cellModel_le hp sub y) rejected⟩
  · have := Rat.mul_le_mul_of_nonneg_right (hp.mass S hS) (hg none)
    rw [sum_cells, sum_cellModel, lumpMass]; grind

theorem coarse_urns_ignore_order {xs ys : List α} (h : xs.Perm ys) (τ : Rat) (bits : Nat) :
    coarseUrnsReject p τ bits xs = coarseUrnsReject p τ bits ys := by
  simp only [coarseUrnsReject, lumpMass, sum_perm ((distinct_perm h).filter _),
    urns_ignore_order (h.map _)]

omit [DecidableEq α] in
/-- The urns may see only a view `f` of each sentence, if `q` bounds the chance of each view. -/
theorem viewed_urns_are_valid [DecidableEq β] {q : β → Rat} {f : α → β} (hp : IsModel p)
    (hq : IsModel q) (bound : ∀ y (S : List α), S.Nodup → (∀ x ∈ S, f x = y) → sum S p ≤ q y)
    (bits : Nat) : EverAtMost p 0 (fun seen => urnsReject q bits (seen.map f)) (weight bits) := by
  intro S n hS
  refine Rat.le_trans (Rat.le_trans (chance_mono hp.nonneg ?_)
    (chance_map_le (f := f) hp.nonneg hq.nonneg (fun g hg => ?_) n _))
    (urns_are_valid hq bits _ n (nodup_distinct (S.map f)))
  · rintro xs _ ⟨seen, begins, _, rejected⟩
    exact ⟨_, begins.map _, Nat.zero_le _, rejected⟩
  · simpa only [Rat.mul_comm] using sum_grouped (g := f) hS hg bound

end LimitLearn
