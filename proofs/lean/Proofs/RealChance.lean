import Spec.Approximable
import Proofs.StrongLaw
/-! # The laws of chance under a real distribution, from those under the rational ones below it -/
namespace LimitLearn.Approximable
variable {α ι : Type} {p q : Approximable α} {r : α → Rat} {E F G : List α → Prop}

theorem le_of_le_add_weight {a b : Rat} (c : Rat) (h : ∀ bits, a ≤ b + c * weight bits) : a ≤ b :=
  Rat.not_lt.1 fun less => by
    have ⟨bits, _⟩ := exists_small_weight c (b := (a - b) / 2) (by grind)
    have := h bits; grind

theorem Above.model (h : p.Above r) (hp : p.Valid) : IsModel r :=
  ⟨fun x => (h x).1, fun S hS => le_of_le_add_weight S.length fun bits => by
    have near := sum_le_sum (S := S) (f := r) (g := fun x => p.low x bits + weight bits)
      fun x _ => by have := (h x).2 bits; have := hp.close x bits; grind
    rw [sum_add, sum_const] at near
    have := hp.mass S bits hS; grind⟩

/-- A model below the truth can be raised to lie within any finitely many of its bounds. -/
theorem Above.raise (h : p.Above r) (hp : p.Valid) (B : Nat) :
    ∃ s, p.Above s ∧ ∀ x, r x ≤ s x ∧ ∀ bits < B, p.low x bits ≤ s x := by
  induction B with
  | zero => exact ⟨r, h, by simp⟩
  | succ B ih =>
    have ⟨s, below, raised⟩ := ih
    refine ⟨fun x => max (s x) (p.low x B), fun x => ⟨?_, fun bits => ?_⟩,
      fun x => ⟨?_, fun bits _ => ?_⟩⟩
    · have := (below x).1; grind
    · have := (below x).2 bits; have := hp.overlap x B bits; grind
    · have := (raised x).1; grind
    · have := (raised x).2 bits; by_cases bits = B <;> grind

theorem Eventually.of_sure (N : Nat) (h : ∀ seen, N ≤ seen.length → E seen) : p.Eventually E := by
  refine fun ε hε => ⟨N, fun r _ S n _ => ?_⟩
  rw [Process.chance, sum_congr (g := fun _ => 0) (by grind), sum_const]; grind

theorem Eventually.imp₂ (hp : p.Valid) (hE : p.Eventually E) (hF : p.Eventually F)
    (h : ∀ seen, E seen → F seen → G seen) : p.Eventually G := by
  intro ε hε
  have ⟨A, hA⟩ := hE (ε / 2) (by grind)
  have ⟨B, hB⟩ := hF (ε / 2) (by grind)
  refine ⟨A + B, fun r below => ?_⟩
  have hr := (below.model hp).process
  have hA := (hA r below).mono hr (Nat.le_add_right A B) (fun _ _ h => h) Rat.le_refl
  have hB := (hB r below).mono hr (Nat.le_add_left B A) (fun _ _ h => h) Rat.le_refl
  exact (hA.or hr hB).mono hr (Nat.le_refl _) (fun seen _ => by have := h seen; grind) (by grind)

theorem Eventually.imp_from (hp : p.Valid) (hE : p.Eventually E) (N : Nat)
    (h : ∀ seen, N ≤ seen.length → E seen → F seen) : p.Eventually F :=
  (Eventually.of_sure N fun _ late => late).imp₂ hp hE h

theorem Eventually.all (hp : p.Valid) {E : ι → List α → Prop} (h : ∀ i, p.Eventually (E i))
    (L : List ι) : p.Eventually fun seen => ∀ i ∈ L, E i seen := by
  induction L with
  | nil => exact .of_sure 0 (by simp)
  | cons i L ih => exact ih.imp₂ hp (h i) fun _ rest first => List.forall_mem_cons.2 ⟨first, rest⟩

/-- What comes to hold under every rational model, at one rate, comes to hold under the real one,
of some rational model within all the bounds that a learner has asked for. -/
theorem Eventually.of_uniform (hp : p.Valid) {E : (α → Rat) → List α → Prop}
    (h : ∀ ε : Rat, 0 < ε → ∃ N, ∀ r, IsModel r → EverAtMost r N (fun seen => ¬ E r seen) ε) :
    p.Eventually fun seen => ∃ r, p.Above r ∧
      (∀ x, ∀ bits ≤ seen.length + 1, p.low x bits ≤ r x) ∧ E r seen := by
  refine fun ε hε => (h ε hε).imp fun N rare r below S n hS => ?_
  have ⟨s, under, raised⟩ := below.raise hp (n + 2)
  have hs := under.model hp
  have likelier (xs : List α) : likelihood r xs ≤ likelihood s xs :=
    likelihood_mono (fun x => (below x).1) fun x _ => (raised x).1
  refine Rat.le_trans (sum_le_sum fun xs drawn => ?_) (rare s hs S n hS)
  split
  · next bad =>
    have ⟨seen, begins, late, fails⟩ := bad
    have := (mem_samples_iff.1 drawn).1 ▸ begins.length_le
    rw [if_pos ⟨seen, begins, late, fun good =>
      fails ⟨s, under, fun x bits _ => (raised x).2 bits (by omega), good⟩⟩]
    exact likelier xs
  · split
    · exact likelihood_nonneg hs.nonneg xs
    · exact Rat.le_refl

/-- If the mass is below 1, an endless run of draws has no chance at all. -/
theorem Eventually.of_lost_mass {m : Rat} (h0 : 0 ≤ m) (h1 : m < 1)
    (lost : ∀ r, p.Above r → ∀ S : List α, S.Nodup → sum S r ≤ m) : p.Eventually E := by
  refine fun ε hε => (exists_small_pow h0 h1 hε).imp fun N small r below S n hS => ?_
  have nonneg (x : α) := (below x).1
  by_cases late : N ≤ n
  · refine Rat.le_trans (chance_mono (F := fun _ => True) nonneg fun _ _ _ => trivial) ?_
    rw [chance_true]
    exact Rat.le_trans (pow_le_pow (sum_nonneg nonneg) (lost r below S hS) n)
      (Rat.le_trans (pow_antitone h0 (Rat.le_of_lt h1) late) small)
  · rw [Process.chance, sum_congr (g := fun _ => 0) fun xs drawn => if_neg fun ⟨_, begins, _, _⟩ =>
      by have := (mem_samples_iff.1 drawn).1 ▸ begins.length_le; omega, sum_const]
    grind

end LimitLearn.Approximable
