import Proofs.Identification
import Proofs.Recurrence
/-! # A chain with one wrong row loses ground at each visit to it, so MDL finds the transitions -/
namespace LimitLearn
variable {α : Type} {p q : α → Rat} {c d : Chain α} {T : List α} {x : α}

/-- A model that is at least the geometric mean of two, with room to spare if they differ on `T`. -/
private theorem exists_mean (hp : IsModel p) (hq : IsModel q) (hT : T.Nodup) :
    ∃ r, IsModel r ∧ ∀ y, (1 + gap p q T) * (p y * q y) ≤ r y * r y := by
  have hg := gap_nonneg hp hq T
  have h1 : 0 ≤ 1 + gap p q T := by grind
  refine ⟨fun y => (1 + gap p q T) * root (p y) (q y),
    ⟨fun y => Rat.mul_nonneg h1 (root_nonneg (hp.nonneg y) (hq.nonneg y)), fun S hS => ?_⟩,
    fun y => ?_⟩
  · have := Rat.mul_le_mul_of_nonneg_left (root_mass hp hq hS hT) h1
    have := sq_nonneg (gap p q T)
    rw [sum_mul]; grind
  · have := Rat.mul_le_mul_of_nonneg_left (mul_le_root_sq (hp.nonneg y) (hq.nonneg y)) h1
    have := Rat.mul_nonneg (Rat.mul_nonneg h1 hg) (sq_nonneg (root (p y) (q y)))
    grind

variable [DecidableEq α]

/-- The last draw is not yet followed, so one visit to `x` may go without its factor `a`. -/
private theorem product_le {r : Chain α} {a b : Rat} (hc : c.Valid) (hd : d.Valid) (ha : 1 ≤ a)
    (rows : ∀ z y,
      (if z = x then a else 1) * (c.after z y * d.after z y) ≤ r.after z y * r.after z y)
    (hb : 0 ≤ b ∧ b ≤ a) (first : ∀ y, b * (c.start y * d.start y) ≤ r.start y * r.start y)
    (seen : List α) : b * a ^ seen.count x * (c.likelihood seen * d.likelihood seen) ≤
      a * (r.likelihood seen * r.likelihood seen) := by
  induction seen generalizing c d r b with
  | nil => simp [Chain.likelihood, hb.2]
  | cons y seen ih =>
    have factor : 0 ≤ (if y = x then a else 1) ∧ (if y = x then a else 1) ≤ a := by grind
    have := mul_le_mul (first y) (ih (r := r.from y) (hc.from y) (hd.from y) rows factor (rows y))
      (Rat.mul_nonneg hb.1 (Rat.mul_nonneg (hc.start.nonneg y) (hd.start.nonneg y)))
      (Rat.mul_nonneg (Rat.mul_nonneg factor.1 (Rat.pow_nonneg (by grind)))
        (Rat.mul_nonneg ((hc.from y).process.nonneg _) ((hd.from y).process.nonneg _)))
    by_cases same : y = x <;> simp [Chain.likelihood, same, Rat.pow_succ] at this ⊢ <;> grind

private theorem exists_mean_chain (hc : c.Valid) (hd : d.Valid) (differ : d.after x ≠ c.after x) :
    ∃ (r : Chain α) (a : Rat), r.Valid ∧ 1 < a ∧ ∀ seen,
      a ^ seen.count x * (c.likelihood seen * d.likelihood seen) ≤
        a * (r.likelihood seen * r.likelihood seen) := by
  have ⟨y, apart⟩ := Classical.not_forall.1 (mt funext differ.symm)
  have positive := gap_pos (hc.after x) (hd.after x) apart
  have ⟨start, model, first⟩ := exists_mean hc.start hd.start List.nodup_nil
  have ⟨after, rows⟩ := Classical.axiomOfChoice fun z =>
    exists_mean (hc.after z) (hd.after z) (T := if z = x then [y] else []) (by split <;> simp)
  refine ⟨⟨start, after⟩, 1 + gap (c.after x) (d.after x) [y], ⟨model, (rows · |>.1)⟩, by grind,
    fun seen => ?_⟩
  rw [← Rat.one_mul (_ ^ _)]
  refine product_le hc hd (by grind) (fun z w => ?_) (by grind)
    (by simpa [gap, sum, Rat.add_zero] using first) seen
  have := (rows z).2 w
  by_cases same : z = x <;> simpa [same, gap, sum, Rat.add_zero] using this

theorem Chain.falls_behind (hc : c.Valid) (hd : d.Valid) (hT : c.Irreducible T) (hx : x ∈ T)
    (differ : d.after x ≠ c.after x) {w : Rat} (hw : 0 < w) :
    Process.EventuallyAlways c.likelihood fun seen =>
      d.likelihood seen < w * c.likelihood seen := by
  intro ε hε
  have hP := hc.process
  have ⟨r, a, hr, ha, mean⟩ := exists_mean_chain hc hd differ
  have ⟨bar, hbar, small⟩ : ∃ bar : Rat, 0 < bar ∧ 1 / bar = ε / 2 :=
    ⟨2 / ε, div_pos (by decide) hε, by grind⟩
  have ⟨K, enough⟩ : ∃ K : Nat, a * (bar * bar) ≤ K * ((a - 1) * w) :=
    ⟨_, le_ceil_mul _ (Rat.mul_pos (by grind) hw)⟩
  have ⟨N, visits⟩ := c.recurs hc hT hx K (ε / 2) (by grind)
  have ahead := (ville hP hr.process.toIsPredictor hbar).mono hP N.zero_le (fun _ _ h => h)
    Rat.le_refl
  refine ⟨N, (visits.or hP ahead).mono hP (Nat.le_refl _) (fun seen _ level => ?_)
    (by grind [Chain.likelihood])⟩
  -- After `K` visits, a rival that is level with the truth puts the mean chain past the bar.
  refine Decidable.imp_iff_not_or.1 fun often => le_of_sq_le ?_ (hr.process.nonneg seen)
  have nonneg := hP.nonneg seen
  have grown : K * (a - 1) ≤ a ^ seen.count x := by
    have := bernoulli (a := a) (by grind) K; have := pow_monotone (Rat.le_of_lt ha) often; grind
  have := mul_le_mul grown (Rat.mul_le_mul_of_nonneg_left (Rat.not_lt.1 level) nonneg)
    (Rat.mul_nonneg Rat.natCast_nonneg (by grind))
    (Rat.mul_nonneg nonneg (Rat.mul_nonneg (Rat.le_of_lt hw) nonneg))
  have := Rat.mul_le_mul_of_nonneg_right enough (Rat.mul_nonneg nonneg nonneg)
  have := mean seen
  exact Rat.le_of_mul_le_mul_left (c := a) (by grind) (by grind)

omit [DecidableEq α] in
/-- A chain with the source's transitions pays only a constant for not knowing how it starts. -/
private theorem exists_dominated (hc : c.Valid) (hd : d.Valid) (hT : c.Irreducible T)
    (same : ∀ x ∈ T, d.after x = c.after x ∧ (0 < c.start x → 0 < d.start x)) :
    ∃ k, ∀ seen, weight k * c.likelihood seen ≤ d.likelihood seen := by
  have rest (seen : List α) : ∀ x ∈ T, (c.from x).likelihood seen = (d.from x).likelihood seen := by
    induction seen with
    | nil => exact fun _ _ => rfl
    | cons y seen ih =>
      intro x hx
      show c.after x y * (c.from y).likelihood seen = d.after x y * (d.from y).likelihood seen
      have := hT.stays x hx y; have := (hc.after x).nonneg y; have := ih y
      rw [(same x hx).1]; grind
  have ⟨k, small⟩ := eventually_all (S := T)
    (P := fun x k => 0 < c.start x → c.start x * weight k ≤ d.start x) fun x hx => by
      by_cases can : 0 < c.start x
      · have ⟨k, h⟩ := exists_small_weight (c.start x) ((same x hx).2 can)
        exact ⟨k, fun _ late _ =>
          Rat.le_trans (Rat.mul_le_mul_of_nonneg_left (weight_antitone late) (Rat.le_of_lt can)) h⟩
      · exact ⟨0, by simp [can]⟩
  refine ⟨k, fun | [] => by simpa [Chain.likelihood, weight_zero] using weight_antitone k.zero_le
                 | x :: seen => ?_⟩
  by_cases can : 0 < c.start x
  · have hx := hT.starts x can
    have := Rat.mul_le_mul_of_nonneg_right (small k (Nat.le_refl _) x hx can)
      ((hd.from x).process.nonneg seen)
    simp only [Chain.likelihood, rest seen x hx]; grind
  · have := hc.start.nonneg x
    simpa [Chain.likelihood, show c.start x = 0 by grind] using hd.process.nonneg (x :: seen)

theorem Chains.identifies {C : Chains α} (hc : c.Valid) (hT : c.Irreducible T) (hC : C.Lists c T)
    (reach : Nat) (proposed : List α → List Nat) : Process.EventuallyAlways c.likelihood fun seen =>
      ∀ x ∈ T, (C.mdl reach proposed seen).after x = c.after x := by
  have ⟨truth, same⟩ := hC.truth
  have ⟨k, dominated⟩ := exists_dominated hc (hC.valid truth) hT same
  have hw := weight_pos (C.bits truth + k)
  refine (all_fall_behind hc.process (hC.valid · |>.process) hC.kraft hw
    (wrong := fun i => ∃ x ∈ T, (C.chain i).after x ≠ c.after x) fun i ⟨x, hx, differ⟩ =>
      (c.falls_behind hc (hC.valid i) hT hx differ hw).imp_from hc.process 0 fun seen _ behind => ?_
    ).imp_from hc.process ((truth + 1) * (truth + 1)) fun seen late behind x hx => ?_
  · have := Rat.mul_le_mul_of_nonneg_right (weight_antitone (C.bits i).zero_le)
      ((hC.valid i).process.nonneg seen)
    rw [weight_zero] at this; grind
  · have ⟨i, guessed, ahead⟩ := best_beats (score := C.score seen)
      (List.mem_append_left (proposed seen) (mem_listed reach late))
    have := Rat.mul_le_mul_of_nonneg_left (dominated seen)
      (Rat.le_of_lt (weight_pos (C.bits truth)))
    rw [Chains.mdl, guessed]
    refine Classical.byContradiction fun differ => ?_
    have := behind i ⟨x, hx, differ⟩
    simp only [Chains.score, weight_add] at ahead this; grind

end LimitLearn
