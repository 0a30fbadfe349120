import Spec.Noise
import Proofs.Families
import Proofs.Identification
import Proofs.Urns
/-! # Noise turns a model into a model, and MDL keeps to the cheapest pair that fits -/
namespace LimitLearn.Noise
variable {τ : Type} [DecidableEq τ] {n : Noise τ} {p : List τ → Rat} {x y new : List τ}

private theorem replace_undone {i : Nat} (h : n.replace y i new = x) : x = y ∨
    ∃ before old after, old ∈ n.tokens ∧
      y = before ++ old :: after ∧ x = before ++ new ++ after := by
  unfold replace at h
  split at h
  · next can =>
    have ⟨old, found, known⟩ := (Option.any_eq_true ..).1 can
    obtain ⟨_, rfl⟩ := List.getElem?_eq_some_iff.1 found
    exact .inr ⟨y.take i, _, y.drop (i + 1), of_decide_eq_true known, by simp, h.symm⟩
  · exact .inl h.symm

/-- Every edit is undone by another. -/
theorem mem_neighbours (h : n.edit y x ≠ 0) : y ∈ n.neighbours x := by
  by_cases same : y = x
  · simp [neighbours, mem_distinct, same]
  have reached : ∃ kind ∈ n.results y, x ∈ kind := Classical.byContradiction fun none =>
    h <| (sum_congr fun kind hk => by
      rw [frequency_eq_zero fun hx => none ⟨kind, hk, by grind [spare]⟩,
        Rat.mul_zero]).trans (sum_zero _)
  simp only [neighbours, mem_distinct, results, List.flatten_cons, List.flatten_nil,
    List.append_nil, List.mem_cons, List.mem_append, List.not_mem_nil, or_false, exists_eq_or_imp,
    exists_eq_left, List.mem_map, List.mem_flatMap, List.mem_range] at reached ⊢
  have put {old : τ} (known : old ∈ n.tokens) (before after new : List τ) :
      n.replace (before ++ old :: after) before.length new = before ++ new ++ after := by
    simp [replace, known]
  obtain ⟨i, _, deleted⟩ | ⟨i, _, token, known, rfl⟩ | ⟨i, _, token, known, swapped⟩ := reached
  · obtain rfl | ⟨before, old, after, known, rfl, rfl⟩ := replace_undone deleted
    · exact .inl rfl
    · exact .inr <| .inr <| .inl ⟨before.length, by grind, old, known, by simp⟩
  · exact .inr <| .inl ⟨(y.take i).length, by grind, by rw [put known]; simp⟩
  · obtain rfl | ⟨before, old, after, was, rfl, rfl⟩ := replace_undone swapped
    · exact .inl rfl
    · exact .inr <| .inr <| .inr ⟨before.length, by grind, old, was, by simp [put known]⟩

private theorem edit_isModel (n : Noise τ) (y : List τ) : IsModel (n.edit y) := by
  have := weighted_isModel (t := (n.results y).map (·, 1 / 3))
    (f := fun kind => frequency (kind.map (n.spare y)))
    (by simp only [results, Table.weights, List.map]; decide +kernel) fun _ _ => frequency_isModel _
  simp only [sum_map] at this
  exact this

private theorem edited_isModel (hp : IsModel p) :
    IsModel fun x => sum (n.neighbours x) fun y => p y * n.edit y x := by
  have nonneg (x y : List τ) := Rat.mul_nonneg (hp.nonneg y) ((edit_isModel n y).nonneg x)
  refine ⟨fun x => sum_nonneg (nonneg x), fun S hS => ?_⟩
  refine Rat.le_trans (sum_le_sum fun x hx => sum_le_of_subset (nonneg x) (nodup_distinct _)
    (T := distinct (S.flatMap n.neighbours)) fun y hy =>
      mem_distinct.2 (List.mem_flatMap.2 ⟨x, hx, hy⟩)) ?_
  rw [sum_comm]
  refine Rat.le_trans (sum_le_sum fun y _ => ?_) (hp.mass _ (nodup_distinct _))
  simpa [sum_mul] using Rat.mul_le_mul_of_nonneg_left ((edit_isModel n y).mass S hS) (hp.nonneg y)

private theorem background_isModel (n : Noise τ) : IsModel (n.background.probability ()) := by
  have mean := @Rat.natCast_nonneg n.strayLength
  have stops : (0 : Rat) ≤ 1 / (n.strayLength + 1) := div_nonneg (by decide) (by grind)
  have goes : (1 : Rat) / (n.strayLength + 1) ≤ 1 := (div_le_iff (by grind)).2 (by grind)
  refine automaton_isModel (fun _ => row_atMostOne_iff.2 ⟨stops, ?_, ?_⟩) ()
  · exact List.forall_mem_map.2 fun _ _ => div_nonneg (by grind) Rat.natCast_nonneg
  · simp only [background, sum_map, sum_const]
    have := div_mul_le (Rat.le_iff_sub_nonneg .. |>.1 goes) n.strayTokens.length
    grind

theorem wrap_isModel (hn : n.Valid) (hp : IsModel p) : IsModel (n.wrap p) := by
  have := weighted_isModel (f := id)
    (t := [(p, 1 - n.edits - n.strays), (_, n.edits), (_, n.strays)])
    (atMostOne_iff.2 (by simp [sum]; grind))
    (List.forall_mem_cons.2 ⟨hp, List.forall_mem_cons.2 ⟨edited_isModel (n := n) hp,
      List.forall_mem_singleton.2 (background_isModel n)⟩⟩)
  simp only [sum, id, Rat.add_zero, ← Rat.add_assoc] at this
  exact this

/-- If two models sound the same, a bound on the total of their differences shrinks to
`edits / (1 - edits - strays)` of itself, since one edit moves mass and adds none. -/
private theorem difference_shrinks (hn : n.Valid) (clear : 0 < 1 - n.edits - n.strays)
    {q bound : List τ → Rat} (same : n.wrap p = n.wrap q) {c : Rat}
    (h : ∀ y, p y - q y ≤ c * bound y) (x : List τ) : q x - p x ≤
      c * (n.edits / (1 - n.edits - n.strays)) *
        sum (n.neighbours x) fun y => bound y * n.edit y x := by
  have moved := Rat.mul_le_mul_of_nonneg_left (sum_le_sum (S := n.neighbours x)
    (f := fun y => p y * n.edit y x) (g := fun y => q y * n.edit y x + c * (bound y * n.edit y x))
    fun y _ => by
      have := Rat.mul_le_mul_of_nonneg_right (h y) ((edit_isModel n y).nonneg x); grind) hn.1
  have heard := congrFun same x
  rw [sum_add, sum_mul] at moved
  rw [wrap, wrap] at heard
  have ratio := Rat.div_mul_cancel (a := n.edits) (Rat.ne_of_gt clear)
  refine Rat.le_of_mul_le_mul_right ?_ clear
  generalize 1 - n.edits - n.strays = kept at *
  generalize n.edits / kept = r at *
  rw [← ratio] at moved heard
  grind

theorem wrap_injective (hn : n.Valid) (light : 2 * n.edits + n.strays < 1) {q : List τ → Rat}
    (hp : IsModel p) (hq : IsModel q) (same : n.wrap p = n.wrap q) : p = q := by
  have clear : 0 < 1 - n.edits - n.strays := by have := hn.1; grind
  let r := n.edits / (1 - n.edits - n.strays)
  have r0 : 0 ≤ r := div_nonneg hn.1 (Rat.le_of_lt clear)
  have shrinks (k : Nat) : ∃ f g, IsModel f ∧ IsModel g ∧
      (∀ x, p x - q x ≤ r ^ k * f x) ∧ ∀ x, q x - p x ≤ r ^ k * g x := by
    induction k with
    | zero => exact ⟨p, q, hp, hq, fun x => by have := hq.nonneg x; grind,
        fun x => by have := hp.nonneg x; grind⟩
    | succ k ih =>
      have ⟨f, g, hf, hg, over, under⟩ := ih
      rw [Rat.pow_succ]
      exact ⟨_, _, edited_isModel hg, edited_isModel hf,
        difference_shrinks hn clear same.symm under, difference_shrinks hn clear same over⟩
  refine funext fun x => Classical.byContradiction fun differ => ?_
  have ⟨k, small⟩ := exists_small_pow r0 ((Rat.div_lt_iff clear).2 (by grind))
    (b := max (p x - q x) (q x - p x) / 2) (by grind)
  have ⟨f, g, hf, hg, over, under⟩ := shrinks k
  have le {f : List τ → Rat} (hf : IsModel f) : r ^ k * f x ≤ r ^ k := by
    simpa [sum, Rat.add_zero] using
      Rat.mul_le_mul_of_nonneg_left (hf.mass [x] (by simp)) (Rat.pow_nonneg (n := k) r0)
  have over := Rat.le_trans (Rat.le_trans (over x) (le hf)) small
  have under := Rat.le_trans (Rat.le_trans (under x) (le hg)) small
  revert over under differ
  generalize p x = a, q x = b
  clear le small shrinks over under
  grind

theorem slips_sound_like_variety : (slips (3 / 10)).wrap (Table.probability [(["a"], 1)]) =
    (slips 0).wrap (Table.probability [([], 1 / 10), (["a"], 4 / 5), (["a", "a"], 1 / 10)]) := by
  funext x
  have edited (n : Noise String) : sum (n.neighbours x)
      (fun y => Table.probability [(["a"], 1)] y * n.edit y x) = n.edit ["a"] x := by
    rw [sum_congr (g := fun y => if ["a"] = y then n.edit ["a"] x else 0)
      (by grind [Table.probability, sum]), sum_ite_eq (S := n.neighbours x) (nodup_distinct _)]
    have := @mem_neighbours _ _ n x ["a"]; grind
  have results : (slips (3 / 10)).results ["a"] = [[[]], [["a", "a"], ["a", "a"]], [["a"]]] := by
    decide +kernel
  have plain : (slips (3 / 10)).spare ["a"] = id := by funext; simp [spare, slips]
  rw [wrap, edited, edit, results, plain]
  simp only [List.map_id]
  simp only [wrap, slips, sum, frequency, Table.probability, List.count_cons, List.count_nil,
    List.length, beq_iff_eq]
  by_cases heard : [] = x ∨ ["a"] = x ∨ ["a", "a"] = x
  · obtain rfl | rfl | rfl := heard <;> decide +kernel
  · simp only [not_or] at heard; simp [heard]; grind

end Noise

/-- Among the models that give the true distribution, MDL ends on none dearer than the truth. -/
theorem eventually_cheapest {α : Type} {C : Class α} (models : ∀ i, IsModel (C.model i))
    (kraft : C.Kraft) (reach truth : Nat) (proposed : List α → List Nat) :
    EventuallyAlways (C.model truth) fun seen => ∃ i,
      C.guess (listed reach seen.length ++ proposed seen) seen = some i ∧
      C.model i = C.model truth ∧ C.bits i ≤ C.bits truth := by
  have hP := (models truth).process
  refine ((eventually_uncontested models kraft truth).imp₂ hP hP.possible
    fun _ => And.intro).imp_from hP ((truth + 1) * (truth + 1))
    fun seen late ⟨clear, possible⟩ => ?_
  have ⟨i, guessed, level⟩ := best_beats (score := C.score seen)
    (List.mem_append_left (proposed seen) (mem_listed reach late))
  have same : C.model i = C.model truth := Classical.byContradiction (clear ⟨i, ·, level⟩)
  refine ⟨i, guessed, same, Nat.le_of_not_lt fun dearer => ?_⟩
  rw [Class.score, Class.score, same] at level
  have := Rat.le_of_mul_le_mul_right level (by have := hP.nonneg seen; grind)
  have := weight_antitone dearer; have := weight_pos (C.bits truth)
  grind [weight_succ]

end LimitLearn
