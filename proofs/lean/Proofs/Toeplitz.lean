import Proofs.Typical
/-! # Cycles and their limit are ergodic, and the limit often passes for each cycle -/
namespace LimitLearn.Averages
variable {s : Stage} {wait : Stage → Nat} {y : Nat → Bool} {learner : Learner Bool} {n : Nat}

/-- A window no longer than the period meets only the hole of the period in which it starts. -/
theorem window_fill {r : Nat} (j : Nat) (hr : r < s.period) (short : n ≤ s.period) :
    window (s.fill y) (s.period * j + r) n = window (s.fill fun _ => y j) r n :=
  window_congr fun i hi => by
    simp only [Stage.fill, Nat.add_assoc, Nat.mul_add_mod, Nat.mul_add_div (Nat.zero_lt_of_lt hr)]
    by_cases first : r + i < s.period
    · rw [Nat.div_eq_of_lt first]; rfl
    · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega), if_neg (by omega),
        if_neg (by omega)]

theorem window_cycle (side : Bool) (j r : Nat) :
    window (s.fill fun _ => side) (s.period * j + r) n = window (s.fill fun _ => side) r n :=
  window_congr fun i _ => by simp only [Stage.fill, Nat.add_assoc, Nat.mul_add_mod]

theorem period_mul_cycle (hs : 0 < s.period) (side : Bool) (w : List Bool) :
    s.period * s.cycle side w =
      sum (List.range s.period) fun r => ind (window (s.fill fun _ => side) r w.length = w) := by
  rw [Stage.cycle, frequency_map, Rat.mul_comm,
    Rat.div_mul_cancel (Rat.ne_of_gt (Rat.natCast_pos.2 hs))]

theorem cycle_typical (hs : 0 < s.period) (side : Bool) :
    Typical (s.fill fun _ => side) (s.cycle side) := fun w =>
  .of_periods hs (fun _ => ind_two _) <| (Mean.const _).congr
    (fun j => by simp only [run_eq, window_cycle, period_mul_cycle hs]) rfl

theorem fill_mean (hs : 0 < s.period) (fair : Mean (fun j => ind (y j)) (1 / 2)) {w : List Bool}
    (short : w.length ≤ s.period) : Mean (fun a => ind (window (s.fill y) a w.length = w))
      ((s.cycle true w + s.cycle false w) / 2) := by
  refine .of_periods hs (fun _ => ind_two _) <| ((Mean.const (s.period * s.cycle false w)).add
    (fair.scale (s.period * (s.cycle true w - s.cycle false w)))).congr (fun j => ?_) (by grind)
  rw [run_eq, sum_congr fun r hr => by rw [window_fill j (List.mem_range.1 hr) short],
    ← period_mul_cycle hs]
  cases y j <;> simp [ind] <;> grind

/-- What `Stage.next` puts in the holes. -/
def runs (n : Nat) : Stage := ⟨4 * n + 3, (· < 2 * n + 1)⟩

theorem fill_next (hs : 0 < s.period) : (s.next n).fill y = s.fill ((runs n).fill y) := by
  funext t
  simp only [Stage.fill, Stage.next, runs, Nat.mod_mul_right_mod, Nat.mod_mul_right_div_self,
    Nat.div_div_eq_div_mul]
  have last : t % (s.period * (4 * n + 3)) + 1 = s.period * (4 * n + 3) ↔
      t % s.period + 1 = s.period ∧ t / s.period % (4 * n + 3) + 1 = 4 * n + 3 := by
    have hr := Nat.mod_lt t hs
    have hq := Nat.mod_lt (t / s.period) (show 0 < 4 * n + 3 by omega)
    rw [Nat.mod_mul]
    generalize t % s.period = r, t / s.period % (4 * n + 3) = q at *
    generalize 4 * n + 3 = R at *
    by_cases e : q + 1 = R
    · subst e; rw [Nat.mul_succ]; omega
    · have := Nat.mul_le_mul_left s.period (show q + 2 ≤ R by omega)
      rw [Nat.mul_add] at this; omega
  simp only [last]
  by_cases h : t % s.period + 1 = s.period <;> simp [h]

/-- What the limit has in the holes of stage `k`. -/
def holes (wait : Stage → Nat) (k t : Nat) : Bool :=
  let n := wait (stage wait k)
  if _h : t % (4 * n + 3) + 1 = 4 * n + 3 then holes wait (k + 1) (t / (4 * n + 3))
  else t % (4 * n + 3) < 2 * n + 1
termination_by t
decreasing_by exact Nat.div_lt_self (Nat.pos_of_ne_zero fun e => by simp [e] at _h) (by omega)

theorem holes_eq (k : Nat) :
    holes wait k = (runs (wait (stage wait k))).fill (holes wait (k + 1)) := by
  funext t; rw [holes]; rfl

theorem stage_period (wait : Stage → Nat) (k : Nat) :
    k < (stage wait k).period ∧ (stage wait k).period % 2 = 1 := by
  induction k with
  | zero => simp [stage]
  | succ k ih =>
    have := Nat.mul_le_mul_left (stage wait k).period (Nat.le_add_left 3 (4 * wait (stage wait k)))
    simp only [stage, Stage.next]
    exact ⟨by omega, by rw [Nat.mul_mod, ih.2]; omega⟩

theorem stage_pos (wait : Stage → Nat) (k : Nat) : 0 < (stage wait k).period :=
  Nat.zero_lt_of_lt (stage_period wait k).1

theorem limit_eq (k : Nat) : holes wait 0 = (stage wait k).fill (holes wait k) := by
  induction k with
  | zero => funext t; simp [stage, Stage.fill, Nat.mod_one]
  | succ k ih => rw [stage, fill_next (stage_pos wait k), ← holes_eq, ih]

private theorem sum_below (m n : Nat) :
    sum (List.range n) (fun r => ind (r < m)) = (min m n : Nat) := by
  induction n with
  | zero => simp [sum]
  | succ n ih =>
    rw [List.range_succ, sum_append, ih]
    by_cases h : n < m
    · rw [show min m (n + 1) = min m n + 1 by omega]; simp [sum, ind, h, Rat.add_zero]
    · rw [show min m (n + 1) = min m n by omega]; simp [sum, ind, h, Rat.add_zero]

theorem run_runs (j : Nat) : run (fun t => ind ((runs n).fill y t)) ((4 * n + 3) * j) (4 * n + 3) =
    (2 * n + 1 : Nat) + ind (y j) := by
  have term (r : Nat) (hr : r < 4 * n + 3) : (runs n).fill y ((4 * n + 3) * j + r) =
      if r = 4 * n + 2 then y j else decide (r < 2 * n + 1) := by
    simp [Stage.fill, runs, Nat.mod_eq_of_lt hr, Nat.mul_add_div, Nat.div_eq_of_lt hr]
  rw [run_eq, List.range_succ, sum_append, sum_congr (g := fun r => ind (r < 2 * n + 1)), sum_below,
    Nat.min_eq_left (by omega)]
  · simp [sum, term, Rat.add_zero]
  · intro r hr
    have := List.mem_range.1 hr
    rw [term r (by omega), if_neg (by omega)]; simp

/-- Each stage balances all but a third or fewer of the holes that are left. -/
theorem holes_fair (wait : Stage → Nat) (k : Nat) :
    Mean (fun j => ind (holes wait k j)) (1 / 2) := by
  intro c ε hε
  have ⟨B, hB⟩ : ∃ B, c ≤ B ∧ -c ≤ B := ⟨max c (-c), by grind⟩
  have ⟨d, hd⟩ := exists_small_weight B hε
  induction d generalizing k ε with
  | zero =>
    rw [weight_zero] at hd
    exact .of_nonpos fun j => by
      obtain h | h := ind_two (holes wait k j) <;> simp only [h] <;> grind
  | succ d ih =>
    refine .of_periods (L := 4 * wait (stage wait k) + 3) (by omega) (u := c * (0 - 1 / 2) - ε)
      (v := c * (1 - 1 / 2) - ε) (fun j => (ind_two (holes wait k j)).imp (by grind) (by grind)) <|
      (ih (k + 1) (2 * ε) (by grind) (by rw [weight_succ] at hd; grind)).mono fun j => ?_
    rw [run_affine, holes_eq k, run_runs]
    have := Rat.mul_nonneg (Rat.natCast_nonneg (a := wait (stage wait k))) (Rat.le_of_lt hε)
    simp only [Rat.natCast_add, Rat.natCast_mul]; grind

theorem toeplitz_typical (wait : Stage → Nat) : Typical (holes wait 0) (toeplitz wait) := fun w =>
  limit_eq w.length ▸ fill_mean (stage_pos ..) (holes_fair _ _) (Nat.le_of_lt (stage_period ..).1)

theorem toeplitz_fair (wait : Stage → Nat) : toeplitz wait [true] = 1 / 2 :=
  (toeplitz_typical wait [true]).unique (holes_fair wait 0) (by simp [window])

theorem odd_cycle_biased (odd : s.period % 2 = 1) : s.cycle true [true] ≠ 1 / 2 := by
  have key (m : Nat) : (m : Rat) / s.period ≠ 1 / 2 := fun h => by
    have := Rat.div_mul_cancel (a := m) (Rat.ne_of_gt (Rat.natCast_pos.2 (by omega : 0 < s.period)))
    have : ((2 * m : Nat) : Rat) = s.period := by rw [h] at this; rw [Rat.natCast_mul]; grind
    have := Rat.natCast_inj.1 this
    omega
  simp only [Stage.cycle, frequency, List.length_map, List.length_range]
  exact key _

/-- Each phase has chance 1/period, so an error that is rarer than that is made at no phase. -/
theorem misleads_of_finds (odd : s.period % 2 = 1) (finds : FindsTheBias learner (s.cycle true)) :
    ∃ N, ∀ n, N ≤ n → s.Misleads learner n := by
  have hs : 0 < s.period := by omega
  have pos : (0 : Rat) < s.period := Rat.natCast_pos.2 hs
  have typical := cycle_typical hs true
  have ⟨N, rare⟩ := finds (1 / 2 / s.period) (div_pos (by grind) pos)
  refine ⟨N, fun n late phase hp fair => ?_⟩
  let w := window (s.fill fun _ => true) phase n
  have length : w.length = n := window_length
  have likely : 1 ≤ s.period * s.cycle true w := by
    rw [period_mul_cycle hs, length]
    exact Rat.le_trans (by simp [ind, w]) (le_sum (fun _ => ind_nonneg _) (List.mem_range.2 hp))
  have wrong : learner w ≠ coin (s.cycle true [true]) := fun e =>
    odd_cycle_biased odd ((congrFun e true).symm.trans fair)
  have unlikely := Rat.le_trans ((typical w).le (typical.chance n _) fun a => by
    rw [length, ind]; split
    · next same => rw [same, ind, if_pos ⟨w, List.prefix_refl _, by omega, wrong⟩]; decide
    · exact ind_nonneg _) (rare [true, false] n (by decide))
  rw [le_div_iff pos] at unlikely
  grind

/-- A window that starts in the first half of a run of heads is a window of the cycle. -/
theorem errs_of_misleads {k : Nat}
    (misled : (stage wait k).Misleads learner (wait (stage wait k))) :
    1 / 4 ≤ Process.chance (toeplitz wait) [true, false] (wait (stage wait k))
      fun seen => learner seen ≠ coin (1 / 2) := by
  have hs := stage_pos wait k
  have limit := limit_eq (wait := wait) k
  rw [holes_eq k] at limit
  generalize wait (stage wait k) = n at *
  generalize stage wait k = s at *
  have pos : (0 : Rat) < (4 * n + 3 : Nat) := Rat.natCast_pos.2 (by omega)
  have share :
      Mean (fun j => ind (j % (4 * n + 3) < n + 1)) ((n + 1 : Nat) / (4 * n + 3 : Nat)) := by
    refine .of_periods (L := 4 * n + 3) (by omega) (fun _ => ind_two _) <|
      (Mean.const (n + 1 : Nat)).congr (fun j => ?_) ?_
    · rw [run_eq, sum_congr (g := fun r => ind (r < n + 1)) fun r hr => by
        rw [Nat.mul_add_mod, Nat.mod_eq_of_lt (List.mem_range.1 hr)], sum_below,
        Nat.min_eq_left (by omega)]
    · rw [Rat.mul_comm, Rat.div_mul_cancel (Rat.ne_of_gt pos)]
  have early : Mean (fun a => ind (a / s.period % (4 * n + 3) < n + 1)) _ :=
    .of_periods hs (fun _ => ind_two _) <| (share.scale s.period).congr (fun j => by
      rw [run_eq, sum_congr fun r hr => by
        rw [Nat.mul_add_div hs, Nat.div_eq_of_lt (List.mem_range.1 hr), Nat.add_zero], sum_const,
        List.length_range]) rfl
  refine Rat.le_trans ((le_div_iff pos).2 ?_)
    (early.le ((toeplitz_typical wait).chance n _) fun a => ?_)
  · simp only [Rat.natCast_add, Rat.natCast_mul]; grind
  rw [ind]; split
  case isFalse => exact ind_nonneg _
  next start =>
  have same : window (holes wait 0) a n = window (s.fill fun _ => true) (a % s.period) n := by
    rw [← window_cycle true (a / s.period), Nat.div_add_mod, limit]
    refine window_congr fun i hi => ?_
    have ⟨d, hd, e⟩ : ∃ d, d ≤ i ∧ (a + i) / s.period = a / s.period + d := by
      have up := Nat.div_le_div_right (c := s.period)
        (Nat.add_le_add_left (Nat.le_mul_of_pos_left i hs) a)
      have down := Nat.div_le_div_right (c := s.period) (Nat.le_add_right a i)
      rw [Nat.add_mul_div_left _ _ hs] at up
      exact ⟨(a + i) / s.period - a / s.period, by omega, by omega⟩
    have heads : (a / s.period + d) % (4 * n + 3) < 2 * n + 1 := by
      rw [← Nat.mod_add_mod, Nat.mod_eq_of_lt (by omega)]; omega
    have : (runs n).fill (holes wait (k + 1)) (a / s.period + d) = true := by
      simp only [Stage.fill, runs]; exact (if_neg (by omega)).trans (decide_eq_true heads)
    rw [Stage.fill, e, this]; rfl
  rw [same, ind, if_pos fun e => misled _ (Nat.mod_lt a hs) (congrFun e true)]; decide

end LimitLearn.Averages
