import Proofs.Sum
/-! # Sequences whose averages tend to one value, wherever they start -/
namespace LimitLearn.Averages
variable {f g : Nat → Rat} {c d : Rat} {L : Nat}

/-- The sum of `n` terms from `a` on. -/
def run (g : Nat → Rat) (a n : Nat) : Rat := sum (List.range' a n) g

theorem run_add (g : Nat → Rat) (a m n : Nat) : run g a (m + n) = run g a m + run g (a + m) n := by
  simp only [run, ← sum_append, List.range'_append_1]

theorem run_eq (g : Nat → Rat) (a n : Nat) : run g a n = sum (List.range n) fun i => g (a + i) := by
  rw [run, List.range'_eq_map_range, sum_map]

theorem run_const (c : Rat) (a n : Nat) : run (fun _ => c) a n = n * c := by simp [run, sum_const]

theorem run_affine (f : Nat → Rat) (s c ε : Rat) (a n : Nat) :
    run (fun i => s * (f i - c) - ε) a n = s * (run f a n - n * c) - n * ε := by
  rw [run, sum_congr (g := fun i => s * f i + (-(s * c) - ε)) (by grind), sum_add, sum_mul,
    sum_const, List.length_range', run]
  grind

/-- No run of terms sums to more than a constant. -/
def Capped (g : Nat → Rat) : Prop := ∃ C, ∀ a n, run g a n ≤ C

theorem Capped.of_nonpos (h : ∀ i, g i ≤ 0) : Capped g :=
  ⟨0, fun a n => by simpa [run, sum_const] using sum_le_sum (S := List.range' a n) fun i _ => h i⟩

theorem Capped.add {k : Nat → Rat} (hf : Capped f) (hg : Capped g) (h : ∀ i, k i ≤ f i + g i) :
    Capped k := by
  have ⟨A, hA⟩ := hf; have ⟨B, hB⟩ := hg
  refine ⟨A + B, fun a n => Rat.le_trans (sum_le_sum fun i _ => h i) ?_⟩
  have := hA a n; have := hB a n
  rw [sum_add]; grind [run]

theorem Capped.mono (hf : Capped f) (h : ∀ i, g i ≤ f i) : Capped g :=
  hf.add (.of_nonpos (g := fun _ => 0) fun _ => Rat.le_refl) (by grind)

theorem Capped.nonpos (h : Capped fun _ => c) : c ≤ 0 := Rat.not_lt.1 fun pos => by
  have ⟨C, hC⟩ := h
  have := Rat.le_trans (le_ceil_mul (C + 1) pos) (run_const .. ▸ hC 0 _)
  grind

/-- A sequence with two values may be summed a period at a time. -/
theorem Capped.of_periods {u v : Rat} (hL : 0 < L) (two : ∀ i, g i = u ∨ g i = v)
    (h : Capped fun j => run g (L * j) L) : Capped g := by
  have ⟨C, hC⟩ := h
  have ⟨B, B0, hB⟩ : ∃ B : Rat, 0 ≤ B ∧ ∀ i, -B ≤ g i ∧ g i ≤ B :=
    ⟨max u (-u) + max v (-v), by grind, fun i => by have := two i; grind⟩
  have short (a n : Nat) (hn : n < L) : -(L * B) ≤ run g a n ∧ run g a n ≤ L * B := by
    have below := sum_le_sum (S := List.range' a n) fun i _ => (hB i).1
    have above := sum_le_sum (S := List.range' a n) fun i _ => (hB i).2
    have := Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 (Nat.le_of_lt hn)) B0
    rw [sum_const, List.length_range'] at below above
    grind [run]
  have whole (q m : Nat) : run g (L * q) (L * m) = run (fun j => run g (L * j) L) q m := by
    induction m with
    | zero => rfl
    | succ m ih =>
      rw [Nat.mul_succ, run_add, run_add, ih, ← Nat.mul_add]
      simp [run, sum, Rat.add_zero]
  refine ⟨C + 2 * (L * B), fun a n => ?_⟩
  have first := run_add g (L * (a / L)) (a % L) n
  have second := run_add g (L * (a / L)) (L * ((a % L + n) / L)) ((a % L + n) % L)
  rw [Nat.div_add_mod] at first second
  rw [whole, first] at second
  have h1 := hC (a / L) ((a % L + n) / L)
  have h2 := (short (L * (a / L)) _ (Nat.mod_lt a hL)).1
  have h3 := (short (L * (a / L) + L * ((a % L + n) / L)) _ (Nat.mod_lt (a % L + n) hL)).2
  have linear (w x y z K : Rat) : w + x = y + z → y ≤ C → -K ≤ w → z ≤ K → x ≤ C + 2 * K := by grind
  exact linear _ _ _ _ _ second h1 h2 h3

/-- The averages of `f` tend to `c`, uniformly in where they start. -/
def Mean (f : Nat → Rat) (c : Rat) : Prop := ∀ s ε : Rat, 0 < ε → Capped fun i => s * (f i - c) - ε

theorem Mean.const (c : Rat) : Mean (fun _ => c) c := fun _ _ _ => .of_nonpos (by grind)

theorem Mean.congr (hf : Mean f c) (h : ∀ i, f i = g i) (e : c = d) : Mean g d :=
  e ▸ funext h ▸ hf

theorem Mean.add (hf : Mean f c) (hg : Mean g d) : Mean (fun i => f i + g i) (c + d) :=
  fun s ε _ => (hf s (ε / 2) (by grind)).add (hg s (ε / 2) (by grind)) (by grind)

theorem Mean.scale (hf : Mean f c) (k : Rat) : Mean (fun i => k * f i) (k * c) :=
  fun s ε hε => (hf (s * k) ε hε).mono (by grind)

theorem Mean.sum {ι : Type} {f : ι → Nat → Rat} {c : ι → Rat} {S : List ι}
    (h : ∀ x ∈ S, Mean (f x) (c x)) : Mean (fun i => sum S (f · i)) (sum S c) := by
  induction S with
  | nil => exact .const 0
  | cons x S ih => exact (h x (by simp)).add (ih fun y hy => h y (by simp [hy]))

theorem Mean.shift (hf : Mean f c) : Mean (fun i => f (i + 1)) c := fun s ε hε =>
  (hf s ε hε).imp fun _ h a n => by simpa [run_eq, Nat.add_right_comm] using h (a + 1) n

theorem Mean.le (hf : Mean f c) (hg : Mean g d) (h : ∀ i, f i ≤ g i) : c ≤ d :=
  Rat.not_lt.1 fun lt => by
    have small : 0 < (c - d) / 3 := by grind
    have := ((hf (-1) _ small).add (hg 1 _ small) (k := fun _ => (c - d) / 3)
      fun i => by have := h i; grind).nonpos
    grind

theorem Mean.unique (hf : Mean f c) (hg : Mean g d) (h : ∀ i, f i = g i) : c = d :=
  Rat.le_antisymm (hf.le hg (by grind)) (hg.le hf (by grind))

theorem Mean.of_periods (hL : 0 < L) (two : ∀ i, f i = 0 ∨ f i = 1)
    (h : Mean (fun j => run f (L * j) L) (L * c)) : Mean f c := fun s ε hε =>
  .of_periods hL (u := s * (0 - c) - ε) (v := s * (1 - c) - ε)
    (fun i => (two i).imp (by grind) (by grind))
    (by simpa only [run_affine] using h s (L * ε) (Rat.mul_pos (Rat.natCast_pos.2 hL) hε))

theorem Mean.near (hf : Mean f c) {ε : Rat} (hε : 0 < ε) :
    ∃ N, ∀ a n, N ≤ n → (run f a n / n - c).abs ≤ ε := by
  have ⟨A, hA⟩ := hf 1 (ε / 2) (by grind)
  have ⟨B, hB⟩ := hf (-1) (ε / 2) (by grind)
  have ⟨N, hN⟩ : ∃ N : Nat, max A B ≤ N * (ε / 2) := ⟨_, le_ceil_mul _ (by grind)⟩
  refine ⟨N + 1, fun a n late => ?_⟩
  have pos : (0 : Rat) < n := Rat.natCast_pos.2 (by omega)
  have := Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 (Nat.le_of_succ_le late))
    (show 0 ≤ ε / 2 by grind)
  have above := hA a n; have below := hB a n
  rw [run_affine] at above below
  have up : run f a n / n ≤ c + ε := (div_le_iff pos).2 (by grind)
  have down : c - ε ≤ run f a n / n := (le_div_iff pos).2 (by grind)
  generalize run f a n / n = q at up down
  grind [Rat.abs]

end LimitLearn.Averages
