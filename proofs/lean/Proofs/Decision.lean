import Spec.Decision
import Proofs.Acquisition
import Proofs.Coins
import Proofs.Rival
/-! # Le Cam's two-point argument, and its one-sided form for a restriction -/
namespace LimitLearn
variable {α : Type} {p q r : α → Rat} {T : List α} {yes : List α → Rat} {a b c risk : Rat} {n : Nat}

private theorem sum_likelihood : sum (samples T n) (likelihood p) = sum T p ^ n := by
  simpa [chance, Process.chance] using chance_true (p := p) (S := T) (n := n)

private theorem term_sq_le (ha : 0 ≤ a) (hb : 0 ≤ b) :
    let t := 4 * a * b * (a + b) / ((a + b) ^ 2 + 4 * a * b)
    0 ≤ t ∧ t * t ≤ a * b := by
  have ab := Rat.mul_nonneg ha hb
  have below : 0 ≤ (a + b) ^ 2 + 4 * a * b := by have := sq_nonneg (a + b); grind
  refine ⟨div_nonneg (Rat.mul_nonneg (by grind) (by grind)) below, ?_⟩
  by_cases zero : (a + b) ^ 2 + 4 * a * b = 0
  · simpa [zero, Rat.div_def] using ab
  have cancel := Rat.div_mul_cancel (a := 4 * a * b * (a + b)) zero
  have positive := Rat.lt_of_le_of_ne below (Ne.symm zero)
  generalize 4 * a * b * (a + b) / ((a + b) ^ 2 + 4 * a * b) = t at *
  refine Rat.le_of_mul_le_mul_right ?_ (Rat.mul_pos positive positive)
  rw [show ∀ d, t * t * (d * d) = t * d * (t * d) by grind, cancel]
  have := Rat.mul_nonneg ab (sq_nonneg ((a - b) ^ 2))
  clear cancel zero positive below
  grind

private theorem likelihood_sq_le (hr : ∀ x, 0 ≤ r x ∧ r x * r x ≤ p x * q x) (xs : List α) :
    likelihood r xs * likelihood r xs ≤ likelihood p xs * likelihood q xs := by
  induction xs with
  | nil => exact Rat.le_refl
  | cons x xs ih =>
    have rest := likelihood_nonneg (fun x => (hr x).1) xs
    have := mul_le_mul (hr x).2 ih (Rat.mul_nonneg (hr x).1 (hr x).1) (Rat.mul_nonneg rest rest)
    simp only [likelihood]; grind

/-- `√c · f ≤ g` can be summed. -/
private theorem sum_sq_le {f g : α → Rat} (hc : 0 ≤ c) (hg : ∀ x, 0 ≤ g x)
    (h : ∀ x, c * f x ^ 2 ≤ g x ^ 2) : c * sum T f ^ 2 ≤ sum T g ^ 2 := by
  induction T with
  | nil => simp only [sum]; grind
  | cons x T ih =>
    have both := mul_le_mul (h x) ih (Rat.mul_nonneg hc (sq_nonneg _))
      (Rat.mul_nonneg hc (sq_nonneg _))
    have := le_of_sq_le (a := c * f x * sum T f) (by grind)
      (Rat.mul_nonneg (hg x) (sum_nonneg (S := T) hg))
    have := h x
    simp only [sum]; grind

/-- One sample, on which the learner says yes with chance `y`. Each error is weighed up. -/
private theorem sample_sq_le {y R : Rat} (ha : 0 ≤ a) (hb : 0 ≤ b) (hy : 0 ≤ y ∧ y ≤ 1)
    (h0 : 0 ≤ risk) (h1 : risk ≤ 1 / 2) (mean : R * R ≤ a * b) :
    let g := risk * (a + b) + (1 - 2 * risk) * (a * (1 - y) + b * y)
    0 ≤ g ∧ 4 * risk * (1 - risk) * R ^ 2 ≤ g ^ 2 := by
  have spread : 0 ≤ 1 - 2 * risk := by grind
  have no : 0 ≤ 1 - y := by grind
  refine ⟨Rat.add_nonneg (Rat.mul_nonneg h0 (Rat.add_nonneg ha hb)) (Rat.mul_nonneg spread
    (Rat.add_nonneg (Rat.mul_nonneg ha no) (Rat.mul_nonneg hb hy.1))), ?_⟩
  have := Rat.mul_le_mul_of_nonneg_left mean (Rat.mul_nonneg h0 (b := 1 - risk) (by grind))
  have := sq_nonneg (a * (risk + (1 - 2 * risk) * (1 - y)) - b * (risk + (1 - 2 * risk) * y))
  have := Rat.mul_nonneg (Rat.mul_nonneg ha hb)
    (Rat.mul_nonneg (sq_nonneg (1 - 2 * risk)) (Rat.mul_nonneg hy.1 no))
  grind

private theorem overlap_le (hp : IsModel p) (hq : IsModel q) (hT : T.Nodup) (hy : IsDecision yes)
    (h0 : 0 < risk) (h1 : risk ≤ 1 / 2) (missed : chanceOfYes p T n (1 - yes ·) ≤ risk)
    (misled : chanceOfYes q T n yes ≤ risk) : (overlap p q T ^ n) ^ 2 ≤ 4 * risk * (1 - risk) := by
  have each (xs : List α) := sample_sq_le (likelihood_nonneg hp.nonneg xs)
    (likelihood_nonneg hq.nonneg xs) (hy xs) (Rat.le_of_lt h0) h1
    (likelihood_sq_le (fun x => term_sq_le (hp.nonneg x) (hq.nonneg x)) xs)
  have positive : 0 < 4 * risk * (1 - risk) := Rat.mul_pos (by grind) (by grind)
  have summed := sum_sq_le (T := samples T n) (Rat.le_of_lt positive) (each · |>.1) (each · |>.2)
  have mass {m : α → Rat} (hm : IsModel m) : sum (samples T n) (likelihood m) ≤ 1 := by
    simpa [sum_likelihood] using pow_antitone (sum_nonneg hm.nonneg) (hm.mass T hT) n.zero_le
  rw [sum_likelihood, ← overlap] at summed
  refine Rat.le_of_mul_le_mul_left (Rat.le_trans summed (Rat.le_trans
    (pow_le_pow (b := 4 * risk * (1 - risk)) (sum_nonneg (each · |>.1)) ?_ 2) ?_)) positive
  · clear summed each
    simp only [sum_add, sum_mul, chanceOfYes] at missed misled ⊢
    have := Rat.mul_le_mul_of_nonneg_left (mass hp) (Rat.le_of_lt h0)
    have := Rat.mul_le_mul_of_nonneg_left (mass hq) (Rat.le_of_lt h0)
    have := Rat.mul_le_mul_of_nonneg_left missed (c := 1 - 2 * risk) (by grind)
    have := Rat.mul_le_mul_of_nonneg_left misled (c := 1 - 2 * risk) (by grind)
    grind
  · clear summed each; grind

theorem le_cam (hp : IsModel p) (hq : IsModel q) (hT : T.Nodup) (hy : IsDecision yes)
    (few : tooFewDraws p q T risk n) :
    risk < chanceOfYes p T n (1 - yes ·) ∨ risk < chanceOfYes q T n yes := by
  obtain ⟨half, alike⟩ := of_decide_eq_true few
  apply Classical.byContradiction; intro neither
  simp only [not_or, Rat.not_lt] at neither
  have bound (δ : Rat) (h0 : 0 < δ) (h1 : δ ≤ 1 / 2) (le : risk ≤ δ) :=
    overlap_le hp hq hT hy h0 h1 (Rat.le_trans neither.1 le) (Rat.le_trans neither.2 le)
  generalize (overlap p q T ^ n) ^ 2 = B at *
  by_cases some : 0 < risk
  · exact Rat.not_le.2 alike (bound risk some (Rat.le_of_lt half) Rat.le_refl)
  -- A learner that never errs is within every small risk too.
  obtain rfl : risk = 0 := Rat.le_antisymm (Rat.not_lt.1 some) (Rat.le_trans
    (sum_nonneg fun xs => Rat.mul_nonneg (likelihood_nonneg hq.nonneg xs) (hy xs).1) neither.2)
  have ⟨δ, h0, h1, small⟩ : ∃ δ : Rat, 0 < δ ∧ δ ≤ 1 / 2 ∧ δ ≤ B / 8 :=
    ⟨min (1 / 2) (B / 8), by grind⟩
  have := bound δ h0 h1 (Rat.le_of_lt h0); have := sq_nonneg δ
  grind

private theorem chanceOfYes_le {E : List α → Prop} (hp : IsModel p) (hT : T.Nodup)
    (rare : EverAtMost p n E risk) (hy : ∀ xs, yes xs ≤ 1) (only : ∀ xs, ¬ E xs → yes xs = 0) :
    chanceOfYes p T n yes ≤ risk := by
  refine Rat.le_trans (sum_le_sum fun xs drawn => ?_) (rare T n hT)
  split
  · simpa using Rat.mul_le_mul_of_nonneg_left (hy xs) (likelihood_nonneg hp.nonneg xs)
  next never =>
    simp [only xs fun h =>
      never ⟨xs, List.prefix_refl _, Nat.le_of_eq (mem_samples_iff.1 drawn).1.symm, h⟩]

theorem le_cam_learner (learner : Learner α) (hp : IsModel p) (hq : IsModel q) (differ : p ≠ q)
    (hT : T.Nodup) (few : tooFewDraws p q T risk n) :
    ¬ (EverAtMost p n (learner · ≠ p) risk ∧ EverAtMost q n (learner · ≠ q) risk) := by
  classical
  intro ⟨onP, onQ⟩
  obtain h | h := le_cam (yes := fun xs => if learner xs = p then 1 else 0) hp hq hT
    (fun _ => by grind) few
  · exact Rat.not_le.2 h (chanceOfYes_le hp hT onP (by grind) (by grind))
  · exact Rat.not_le.2 h (chanceOfYes_le hq hT onQ (by grind) (by grind))

private theorem likelihood_allowed (q : Rat) (n : Nat) :
    likelihood (coin q) (allowedForms n) = (1 - q) ^ n := by
  induction n with
  | zero => simp [allowedForms, likelihood]
  | succ n ih => simp_all [allowedForms, List.replicate_succ, likelihood, coin, Rat.pow_succ,
      Rat.mul_comm]

private theorem needed_le_iff_run {q : Rat} (h0 : 0 < q) (h1 : q < 1) :
    occurrencesNeeded c (1 / (1 - q)) ≤ n ↔ c * (1 - q) ^ n ≤ 1 := by
  have positive : 0 < 1 - q := by grind
  have inverse : (1 / (1 - q)) ^ n * (1 - q) ^ n = 1 := by
    rw [← mul_pow, Rat.div_mul_cancel (Rat.ne_of_gt positive)]; induction n <;> grind
  rw [needed_le_iff ((Rat.lt_div_iff positive).2 (by grind)), ← Rat.not_lt,
    ← Rat.mul_lt_mul_right (Rat.pow_pos (n := n) positive), inverse, Rat.not_lt]

theorem cautious_needs {q : Rat} {yes : List Bool → Rat} (hc : 0 < c) (h0 : 0 < q) (h1 : q < 1)
    (hy : IsDecision yes) (cautious : chanceOfYes (coin q) [true, false] n yes ≤ 1 / c) :
    occurrencesNeeded (c * yes (allowedForms n)) (1 / (1 - q)) ≤ n := by
  have model := coin_isModel (Rat.le_of_lt h0) (Rat.le_of_lt h1)
  have run := Rat.le_trans (le_sum (x := allowedForms n)
    (fun xs => Rat.mul_nonneg (likelihood_nonneg model.nonneg xs) (hy xs).1)
    (mem_samples_iff.2 (by simp [allowedForms]))) cautious
  rw [likelihood_allowed, le_div_iff hc] at run
  rw [needed_le_iff_run h0 h1]; grind

theorem mdlRetreats_iff {q : Rat} (h0 : 0 < q) (h1 : q < 1) :
    MdlRetreats c q (allowedForms n) ↔ occurrencesNeeded c (1 / (1 - q)) ≤ n := by
  have sure : (1 - 0 : Rat) ^ n = 1 := by induction n <;> grind
  rw [needed_le_iff_run h0 h1, MdlRetreats, likelihood_allowed, likelihood_allowed, sure]

theorem mdlRetreats_rarely {q : Rat} (hc : 0 < c) (h0 : 0 < q) (h1 : q < 1) :
    EverAtMost (coin q) 0 (MdlRetreats c q) (1 / c) :=
  ville (coin_isModel (Rat.le_of_lt h0) (Rat.le_of_lt h1)).process
    (coin_isModel Rat.le_refl (by decide)).process.toIsPredictor hc

theorem hasty_learner_recovers :
    EventuallyAlways (coin (1 / 2)) (¬ MdlRetreats (2 ^ 2) (1 / 2) ·) := by
  have fair : IsModel (coin (1 / 2)) := coin_isModel (by grind) (by grind)
  refine Process.EventuallyAlways.imp_from fair.process (rival_falls_behind (x := true) fair
    (coin_isModel Rat.le_refl (by decide)) (by decide +kernel) 0 2) 0 fun seen _ behind => ?_
  simp only [MdlRetreats, weight] at *; grind

end LimitLearn
