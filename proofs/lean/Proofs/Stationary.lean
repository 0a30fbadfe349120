import Proofs.Chain
import Proofs.Coins
import Proofs.Groups
/-! # An irreducible chain has one stationary distribution, which its transitions give away -/
namespace LimitLearn
variable {α : Type} {p q : α → Rat} {c d : Chain α} {T U : List α}

private theorem possible_within (hc : c.Valid) (stays : ∀ x ∈ T, ∀ y, 0 < c.after x y → y ∈ T)
    (starts : ∀ x, 0 < c.start x → x ∈ T) {seen : List α} (possible : c.likelihood seen ≠ 0) :
    ∀ x ∈ seen, x ∈ T := by
  induction seen generalizing c with
  | nil => simp
  | cons y seen ih =>
    have hy : y ∈ T := starts y (by have := hc.start.nonneg y; grind [Chain.likelihood])
    exact List.forall_mem_cons.2
      ⟨hy, ih (hc.from y) stays (stays y hy) (by grind [Chain.likelihood])⟩

variable [DecidableEq α]

/-- The excess of `p` over `q` is stationary too, so it is everywhere or nowhere. -/
private theorem stationary_le (hc : c.Valid) (hT : c.Irreducible T) (hp : c.Stationary T p)
    (hq : c.Stationary T q) (x : α) : p x ≤ q x := by
  let excess (x : α) := max (p x - q x) 0
  let flow (y : α) := sum (distinct T) fun x => excess x * c.after x y
  have nonneg (x : α) : 0 ≤ excess x := by grind
  have each (y x : α) := Rat.mul_nonneg (nonneg x) ((hc.after x).nonneg y)
  have fed (y : α) : excess y ≤ flow y := by
    have : p y ≤ q y + flow y := by
      rw [← hp.step, ← hq.step, ← sum_add]
      exact sum_le_sum fun x _ => Rat.add_mul .. ▸
        Rat.mul_le_mul_of_nonneg_right (by grind) ((hc.after x).nonneg y)
    have : 0 ≤ flow y := sum_nonneg (each y)
    grind
  have kept : sum (distinct T) flow ≤ sum (distinct T) excess := by
    rw [sum_comm]
    refine sum_le_sum fun x _ => ?_
    simpa [sum_mul] using
      Rat.mul_le_mul_of_nonneg_left ((hc.after x).mass _ (nodup_distinct T)) (nonneg x)
  have within {x : α} (h : q x < p x) : x ∈ T := by have := hp.outside x; have := hq.nonneg x; grind
  have step {x y : α} (can : 0 < c.after x y) (h : q x < p x) : q y < p y := by
    have : excess x * c.after x y ≤ flow y := le_sum (each y) (mem_distinct.2 (within h))
    have := Rat.mul_pos (show 0 < excess x by grind) can
    have := mt (sum_lt_sum (fun y _ => fed y) (mem_distinct.2 (hT.stays x (within h) y can)))
      (Rat.not_lt.2 kept)
    grind
  have spreads {x y : α} (path : c.Reaches x y) : q x < p x → q y < p y := by
    induction path with
    | next can => exact step can
    | later can _ ih => exact ih ∘ step can
  refine Rat.not_lt.1 fun h => ?_
  have := sum_lt_sum (S := distinct T) (fun y hy => Rat.le_of_lt
    (spreads (hT.reaches x (within h) y (mem_distinct.1 hy)) h)) (mem_distinct.2 (within h)) h
  rw [hp.mass, hq.mass] at this
  exact Rat.lt_irrefl this

private theorem Chain.Stationary.congr (h : c.Stationary T p) (same : ∀ x, x ∈ U ↔ x ∈ T)
    (rows : ∀ x ∈ T, d.after x = c.after x) : d.Stationary U p := by
  have sums (f : α → Rat) : sum (distinct U) f = sum (distinct T) f := sum_perm <|
    (List.perm_ext_iff_of_nodup (nodup_distinct _) (nodup_distinct _)).2
      (by simp [mem_distinct, same])
  refine ⟨h.nonneg, fun x hx => h.outside x (by grind), sums p ▸ h.mass, fun y => ?_⟩
  rw [sums, ← h.step y]
  exact sum_congr fun x hx => by rw [rows x (mem_distinct.1 hx)]

theorem Chains.identifies_stationary {C : Chains α} (hc : c.Valid) (hT : c.Irreducible T)
    (hC : C.Lists c T) (hp : c.Stationary T p) (reach : Nat) (proposed : List α → List Nat) :
    Process.EventuallyAlways c.likelihood fun seen =>
      ∀ q, (C.mdl reach proposed seen).Stationary seen q ↔ q = p := by
  have hP := hc.process
  have heard := (Process.EventuallyAlways.all hP fun x hx => c.recurs hc hT hx 1).imp₂ hP
    hP.possible (G := fun seen => ∀ x, x ∈ seen ↔ x ∈ T) fun seen all possible x =>
      ⟨possible_within hc hT.stays hT.starts possible x, fun hx => List.count_pos_iff.1 (all x hx)⟩
  refine heard.imp₂ hP (C.identifies hc hT hC reach proposed) fun seen same rows q =>
    ⟨fun h => ?_, fun h => h ▸ hp.congr same rows⟩
  have hq : c.Stationary T q := h.congr (by grind) (by grind)
  exact funext fun x => Rat.le_antisymm (stationary_le hc hT hq hp x) (stationary_le hc hT hp hq x)

theorem oneTopic_valid : oneTopic.Valid :=
  ⟨coin_isModel (by grind) (by grind), fun _ => coin_isModel (by grind) (by grind)⟩

/-- Both sources give the first topic for ever with chance at least 1/2, and one guess follows. -/
theorem oneTopic_misleads {learner : Learner Bool} (alone : Identifies learner (coin 1)) :
    ¬ Process.EventuallyAlways oneTopic.likelihood fun seen => learner seen = coin (1 / 2) := by
  intro mixed
  have ⟨A, hA⟩ := alone (1 / 4) (by grind)
  have ⟨B, hB⟩ := mixed (1 / 4) (by grind)
  have only (n : Nat) : samples [true] n = [.replicate n true] := by
    induction n <;> simp_all [samples, List.replicate_succ]
  have sure (n : Nat) : likelihood (coin 1) (.replicate n true) = 1 ∧
      (oneTopic.from true).likelihood (.replicate n true) = 1 := by
    induction n <;>
      simp_all [likelihood, Chain.likelihood, List.replicate_succ, coin, oneTopic, Chain.from]
  have right {P : List Bool → Rat} {N : Nat} {E : List Bool → Prop}
      (rare : Process.EverAtMost P N (¬ E ·) (1 / 4)) (late : N ≤ A + B + 1)
      (likely : 1 / 2 ≤ P (.replicate (A + B + 1) true)) : E (.replicate (A + B + 1) true) := by
    refine Classical.byContradiction fun wrong => ?_
    have := rare [true] (A + B + 1) (by simp)
    rw [Process.chance, only, sum, sum, if_pos ⟨_, List.prefix_refl _, by simpa, wrong⟩] at this
    grind
  have first := right hA (by omega) (by rw [(sure _).1]; grind)
  have second := right hB (by omega) (by
    rw [List.replicate_succ, Chain.likelihood, (sure _).2]; decide +kernel)
  exact absurd (congrFun (first.symm.trans second) true) (by decide +kernel)

end LimitLearn
