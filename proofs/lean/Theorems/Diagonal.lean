import Statements.Diagonal
import Proofs.MindChanges
import Theorems.Identification
/-! # The proof of each statement in `Statements.Diagonal` -/
namespace LimitLearn

theorem every_learner_fails_on_constant_or_forced_bits :
    Statement.every_learner_fails_on_constant_or_forced_bits := fun learner meaning =>
  have ⟨f, built, fails⟩ := fails_on_constant_or_forced learner meaning (some <| hiddenBits ·)
    fun bits same => hiddenBits_apart bits (Option.some.inj same)
  ⟨f, built, hiddenBits_mass f, fails⟩

theorem forced_bits_change_the_guess_after_every_time :
    Statement.forced_bits_change_the_guess_after_every_time :=
  fun _ _ N forced => forced_changes forced N

theorem some_function_settles_on_each_of_countably_many_models :
    Statement.some_function_settles_on_each_of_countably_many_models := fun model models => by
  let C : Class _ := ⟨fun i => withToss (model i), fun _ => 0⟩
  let index q := Classical.epsilon fun j => C.model j = q
  refine ⟨fun seen => index (C.threshold atMostLn 0 seen), fun i ε hε => ?_⟩
  have tossing (j : Nat) : IsModel (C.model j) := (models j).withToss
  have same : model (index (C.model i)) = model i := funext fun x => by
    have : model (index (C.model i)) x / 2 = model i x / 2 :=
      congrFun (Classical.epsilon_spec (p := fun j => C.model j = C.model i) ⟨i, rfl⟩) (x, true)
    grind
  have ⟨N, rare⟩ := the_threshold_learner_identifies_every_listed_model C 0 i tossing ε hε
  have kept := keeps_of_always (learner := fun seen => index (C.threshold atMostLn 0 seen))
    (guess := index (C.model i)) (fun j => some (model j)) (tossing i).nonneg
    (rare.mono (tossing i) N.le_refl (fun _ _ other h => other (congrArg index h)) Rat.le_refl)
  rw [same] at kept
  exact ⟨_, kept⟩

theorem the_diagonal_has_mass_one : Statement.the_diagonal_has_mass_one :=
  fun _ => hiddenBits_mass _

theorem a_learner_errs_on_its_diagonal_at_every_sample_size :
    Statement.a_learner_errs_on_its_diagonal_at_every_sample_size :=
  diagonal_defeats

theorem no_learner_identifies_its_diagonal : Statement.no_learner_identifies_its_diagonal :=
  diagonal_is_not_identified

theorem a_listed_class_omits_the_diagonal_of_its_mdl_learner :
    Statement.a_listed_class_omits_the_diagonal_of_its_mdl_learner :=
  fun C reach i proposed models kraft same => diagonal_is_not_identified _
    (same ▸ the_mdl_learner_identifies_every_listed_model C reach i proposed models kraft)

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

example : diagonalBits (fun _ => hiddenBits fun _ => false) 7 =
    [false, false, false, false, false, true, true] := by decide +kernel

/-- A diagonal is hard only for its own learner. Another can identify it. -/
example (learner : Learner Nat) : Identifies (fun _ => diagonal learner) (diagonal learner) :=
  .of_sure (N := 0) fun _ _ => rfl

/-- The second case of `ConstantOrForced` is needed: some learner settles on all of the first, and
then the search halts at every stage. -/
example : ∃ (learner : Guesser Nat Nat) (f : Nat → Bool),
    ∀ k, forcedBit learner k = some (f k) := by
  have ⟨listing, complete⟩ := constant_tails_can_be_listed
  have ⟨learner, settles⟩ := some_function_settles_on_each_of_countably_many_models
    (fun i => hiddenBits (listing i)) fun _ => (hiddenBits_mass _).1
  obtain ⟨f, ⟨bits, b, rfl⟩ | forced, _, fails⟩ :=
    every_learner_fails_on_constant_or_forced_bits learner fun i => some (hiddenBits (listing i))
  · have ⟨i, listed⟩ := complete bits b
    exact absurd (listed ▸ settles i) fails
  · exact ⟨learner, f, forced⟩

/-- The first case is needed too. Whatever is built from a learner alone may be what it means. -/
example (p : Nat → Rat) : Guesser.SettlesOn (fun _ => ()) (fun _ => some p) p :=
  .of_sure (N := 0) fun _ _ => ⟨rfl, rfl⟩

end LimitLearn
