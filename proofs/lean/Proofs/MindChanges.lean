import Proofs.Diagonal
import Proofs.Tosses
/-!
# A learner that settles on all bits that end in a constant can be made to change its mind for ever

Take `n` bits. The first `n` draws stay within them with chance at least 1/2, and then cannot tell
whether 0s or 1s follow. So for one of the two, the guess is wrong with chance at least 1/4. If it
later becomes right it has changed, and a search finds that without asking what a guess means.
-/
namespace LimitLearn
open Draws
variable {G T : Type} {learner : Guesser Nat G} {f g : Nat → Bool} {bits next : List Bool}
  {m n : Nat} {E : List (Nat × Bool) → Prop}

/-- The chance that `n` draws stay below position `m` and, with their tosses, satisfy `E`. -/
private noncomputable def within (f : Nat → Bool) (m n : Nat) (E : List (Nat × Bool) → Prop) :=
  chance (withToss (hiddenBits f)) (tossed (outcomes f m)) n E

private theorem nonneg (f : Nat → Bool) : ∀ x, 0 ≤ withToss (hiddenBits f) x :=
  withToss_nonneg (hiddenBits_nonneg f)

private theorem within_le {M : Nat} (agree : ∀ k, k < m → f k = g k) (more : m ≤ M) :
    within f m n E ≤ within g M n E := by
  refine chance_le_chance (nonneg f) (nonneg g) (tossed_nodup (outcomes_nodup ..)) fun x hx => ?_
  rw [mem_tossed, outcomes_congr agree] at hx
  refine ⟨mem_tossed.2 ?_, by simp [withToss, hiddenBits_congr agree _ hx]⟩
  exact List.map_subset _ (List.range_subset.2 more) hx

private theorem stays_within (k m : Nat) : 1 - k * weight m ≤ (1 - weight m) ^ k := by
  have := weight_zero ▸ weight_antitone m.zero_le
  exact Rat.le_trans (by grind) (bernoulli (by grind) k)

private theorem draws_by_weight (n : Nat) :
    n * weight n ≤ 1 / 2 ∧ (4 ≤ n → n * weight n ≤ 1 / 4) := by
  have falls (a n : Nat) (pos : 0 < a) (h : a ≤ n) : n * weight n ≤ a * weight a := by
    induction h with
    | refl => exact Rat.le_refl
    | @step n h ih =>
      have := Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 (Nat.le_trans pos h))
        (Rat.le_of_lt (weight_pos n))
      rw [weight_succ, Nat.succ_eq_add_one, Rat.natCast_add]; grind
  refine ⟨?_, fun h => Rat.le_trans (falls 4 n (by decide) h) (by decide +kernel)⟩
  cases n with
  | zero => decide +kernel
  | succ n => exact Rat.le_trans (falls 1 _ (by decide) n.succ_pos) (by decide +kernel)

private theorem thenAlways_of_prefix (begins : bits <+: next) (a b : Bool) (k : Nat)
    (inside : k < bits.length) : thenAlways bits a k = thenAlways next b k := by
  obtain ⟨rest, rfl⟩ := begins
  simp [thenAlways, List.getElem?_append_left, inside]

/-- No guess is right both when 0s follow and when 1s do. -/
private theorem wrong_for_one {Wrong : Bool → List (Nat × Bool) → Prop} (bits : List Bool)
    (one : ∀ seen, Wrong false seen ∨ Wrong true seen) :
    ∃ b, 1 / 4 ≤ within (thenAlways bits b) bits.length bits.length (Wrong b) := by
  have split : within (thenAlways bits false) bits.length bits.length (fun _ => True) ≤
      within (thenAlways bits false) bits.length bits.length (Wrong false) +
      within (thenAlways bits false) bits.length bits.length (Wrong true) :=
    chance_le_add (nonneg _) fun seen _ _ => one seen
  rw [within, chance_true, tossed_mass, outcomes_mass] at split
  have := within_le (n := bits.length) (E := Wrong true)
    (thenAlways_of_prefix (List.prefix_refl bits) false true) (Nat.le_refl _)
  have := stays_within bits.length bits.length
  have := (draws_by_weight bits.length).1
  rw [Bool.exists_bool]
  grind

variable [DecidableEq G]

private theorem changeChance_eq : changeChance learner n bits =
    within (thenAlways bits false) bits.length bits.length
      fun seen => learner (seen.take n) ≠ learner seen :=
  sum_congr fun seen _ => by by_cases h : learner (seen.take n) = learner seen <;> simp [h]

private theorem exists_change {meaning : G → T} {truth : Bool → T}
    (apart : truth false ≠ truth true)
    (settles : ∀ b, EventuallyAlways (withToss (hiddenBits (thenAlways bits b)))
      (learner.Keeps meaning (truth b))) :
    ∃ i, 1 / 8 ≤ changeChance learner bits.length (extension bits i) := by
  have ⟨b, early⟩ := wrong_for_one (Wrong := fun b seen => meaning (learner seen) ≠ truth b) bits
    (by grind)
  have ⟨N, rare⟩ := settles b (1 / 16) (by grind)
  have extended : extension bits (2 * (N + 3) + b.toNat) = bits ++ List.replicate (N + 4) b := by
    unfold extension; congr 2 <;> cases b <;> simp <;> omega
  refine ⟨2 * (N + 3) + b.toNat, ?_⟩
  rw [changeChance_eq, extended, show (bits ++ List.replicate (N + 4) b).length =
    N + 4 + bits.length by simp; omega]
  generalize hM : N + 4 + bits.length = M
  refine Rat.le_trans ?_ (within_le (f := thenAlways bits b) (by grind [thenAlways]) M.le_refl)
  have late : within (thenAlways bits b) M M (fun seen => meaning (learner seen) ≠ truth b) ≤
      1 / 16 :=
    Rat.le_trans (chance_mono (nonneg _) fun seen h wrong => ⟨seen, List.prefix_refl _,
      by have := (mem_samples_iff.1 h).1; omega, fun kept => wrong kept.1⟩)
      (rare _ M (tossed_nodup (outcomes_nodup ..)))
  have stays : 3 / 4 ≤ (1 - weight M) ^ (N + 4) := by
    have := stays_within (N + 4) M
    have := (draws_by_weight M).2 (by omega)
    have := Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 (show N + 4 ≤ M by omega))
      (Rat.le_of_lt (weight_pos M))
    generalize ((N + 4 : Nat) : Rat) = k at *
    generalize (1 - weight M) ^ (N + 4) = all at *
    grind
  have first : 3 / 4 * (1 / 4) ≤ within (thenAlways bits b) M M
      fun seen => meaning (learner (seen.take bits.length)) ≠ truth b := by
    have := chance_take (p := withToss (hiddenBits (thenAlways bits b))) (n := bits.length)
      (S := tossed (outcomes (thenAlways bits b) M)) (N + 4)
      (E := fun seen => meaning (learner seen) ≠ truth b)
    rw [hM, tossed_mass, outcomes_mass] at this
    rw [within, this]
    exact mul_le_mul stays (Rat.le_trans early (within_le (fun _ _ => rfl) (by omega)))
      (by grind) (by grind)
  have : _ ≤ within (thenAlways bits b) M M (fun seen => meaning (learner seen) ≠ truth b) +
      within (thenAlways bits b) M M (fun seen => learner (seen.take bits.length) ≠ learner seen) :=
    Rat.le_trans first (chance_le_add (nonneg _) (by grind))
  grind

private theorem forceChange_halts {i : Nat} (d : Nat)
    (h : 1 / 8 ≤ changeChance learner bits.length (extension bits (i + d))) :
    ∃ next, forceChange learner bits i = some next := by
  induction d generalizing i with
  | zero => rw [forceChange]; exact ⟨_, if_pos h⟩
  | succ d ih =>
    rw [forceChange]; split
    · exact ⟨_, rfl⟩
    · exact ih (by rwa [Nat.add_assoc, Nat.add_comm 1])

private theorem forceChange_finds {i : Nat} (found : forceChange learner bits i = some next) :
    bits <+: next ∧ bits.length < next.length ∧ 1 / 8 ≤ changeChance learner bits.length next := by
  refine forceChange.partial_correctness learner bits (fun _ next => bits <+: next ∧
    bits.length < next.length ∧ 1 / 8 ≤ changeChance learner bits.length next) ?_ i next found
  intro search ih i next step
  split at step
  · cases step; exact ⟨List.prefix_append .., by simp [extension], ‹_›⟩
  · exact ih _ _ step

private theorem stages_grow {s : Nat} (d : Nat) (early : forcedStages learner s = some bits)
    (late : forcedStages learner (s + d) = some next) :
    bits <+: next ∧ bits.length + d ≤ next.length := by
  induction d generalizing next with
  | zero => cases early.symm.trans late; simp
  | succ d ih =>
    have ⟨between, before, step⟩ := Option.bind_eq_some_iff.1 late
    have ⟨a, _⟩ := ih before
    have ⟨b, _, _⟩ := forceChange_finds step
    exact ⟨a.trans b, by omega⟩

private theorem stages_long {s : Nat} (h : forcedStages learner s = some bits) :
    s ≤ bits.length := by
  simpa using (stages_grow (learner := learner) (s := 0) s rfl (by rwa [Nat.zero_add])).2

private theorem stages_agree {s : Nat} (forced : ∀ k, forcedBit learner k = some (f k))
    (stage : forcedStages learner s = some bits) (k : Nat) (inside : k < bits.length) :
    thenAlways bits false k = f k := by
  have ⟨own, found, bit⟩ := Option.map_eq_some_iff.1 (forced k)
  rw [← bit]
  obtain le | le := Nat.le_total s (k + 1) <;> have ⟨d, hd⟩ := Nat.exists_eq_add_of_le le
  · exact thenAlways_of_prefix (stages_grow d stage (hd ▸ found)).1 _ _ k inside
  · exact (thenAlways_of_prefix (stages_grow d found (hd ▸ stage)).1 _ _ k (stages_long found)).symm

theorem forced_changes (forced : ∀ k, forcedBit learner k = some (f k)) (N : Nat) :
    ∃ n later S, N ≤ n ∧ n < later ∧ S.Nodup ∧ 1 / 8 ≤ chance (withToss (hiddenBits f)) S later
      fun seen => learner (seen.take n) ≠ learner seen := by
  have ⟨next, stage, _⟩ := Option.map_eq_some_iff.1 (forced N)
  have ⟨bits, before, step⟩ := Option.bind_eq_some_iff.1 stage
  have ⟨_, longer, often⟩ := forceChange_finds step
  rw [changeChance_eq] at often
  exact ⟨bits.length, next.length, _, stages_long before, longer, tossed_nodup (outcomes_nodup ..),
    Rat.le_trans often (within_le (stages_agree forced stage) (Nat.le_refl _))⟩

/-- `truth f` is what is to be learned of the bits `f`. It need only tell 0s from 1s in the tail. -/
theorem fails_on_constant_or_forced (learner : Guesser Nat G) (meaning : G → T)
    (truth : (Nat → Bool) → T)
    (apart : ∀ bits, truth (thenAlways bits false) ≠ truth (thenAlways bits true)) :
    ∃ f, ConstantOrForced learner f ∧
      ¬ EventuallyAlways (withToss (hiddenBits f)) (learner.Keeps meaning (truth f)) := by
  apply Classical.byContradiction; intro never
  have settles (f) (h : ConstantOrForced learner f) :=
    Classical.not_not.1 fun fails => never ⟨f, h, fails⟩
  have halts (s : Nat) : ∃ bits, forcedStages learner s = some bits := by
    induction s with
    | zero => exact ⟨_, rfl⟩
    | succ s ih =>
      have ⟨bits, before⟩ := ih
      have ⟨i, often⟩ := exists_change (truth := fun b => truth (thenAlways bits b)) (apart bits)
        fun b => settles _ (.inl ⟨bits, b, rfl⟩)
      rw [forcedStages, before]
      exact forceChange_halts i (by simpa using often)
  have forced (k : Nat) : forcedBit learner k = some ((forcedBit learner k).getD false) := by
    have ⟨_, h⟩ := halts (k + 1); simp [forcedBit, h]
  have ⟨N, rare⟩ := settles _ (.inr forced) (1 / 16) (by grind)
  have ⟨n, later, S, late, _, distinct, often⟩ := forced_changes forced N
  refine absurd (Rat.le_trans often (Rat.le_trans (chance_mono (nonneg _) ?_)
    (rare S later distinct))) (by decide +kernel)
  exact fun xs _ changes => Classical.byContradiction fun quiet => changes <| same_guess late
    fun seen begins long => (Classical.not_not.1 fun h => quiet ⟨seen, begins, long, h⟩).2

theorem hiddenBits_apart (bits : List Bool) :
    hiddenBits (thenAlways bits false) ≠ hiddenBits (thenAlways bits true) := fun same => by
  have := congrFun same (2 * bits.length)
  simp [hiddenBits, outcome, thenAlways] at this
  exact Rat.ne_of_gt (weight_pos _) this

theorem constant_tails_can_be_listed :
    ∃ listing : Nat → Nat → Bool, ∀ bits b, ∃ i, listing i = thenAlways bits b := by
  refine ⟨fun i k => (i / 2).testBit k ^^ (i % 2 == 1), fun bits b => ?_⟩
  have ⟨j, digits⟩ : ∃ j : Nat, ∀ k, (j.testBit k ^^ b) = thenAlways bits b k := by
    induction bits with
    | nil => exact ⟨0, by simp [thenAlways]⟩
    | cons a bits ih =>
      have ⟨j, rest⟩ := ih
      have half : (2 * j + (a ^^ b).toNat) / 2 = j := by have := (a ^^ b).toNat_le; omega
      refine ⟨2 * j + (a ^^ b).toNat, fun | 0 => ?_ | k + 1 => ?_⟩
      · cases a <;> cases b <;> simp [thenAlways]
      · rw [Nat.testBit_succ, half]; exact rest k
  have half : (2 * j + b.toNat) / 2 = j := by have := b.toNat_le; omega
  exact ⟨2 * j + b.toNat, funext fun k => by rw [← digits]; simp only [half]; cases b <;> simp⟩

end LimitLearn
