import Statements.Gold
import Proofs.Gold
import Theorems.Identification
/-! # The proof of each statement in `Statements.Gold` -/
namespace LimitLearn

theorem no_learner_learns_an_infinite_language_and_its_finite_parts_from_text :
    Statement.no_learner_learns_an_infinite_language_and_its_finite_parts_from_text :=
  fun learner _ infinite => Classical.byContradiction fun none =>
    have ⟨text, fails, whole⟩ := Gold.exists_misleading_text (learner := learner) infinite
      fun text finite inside => Classical.byContradiction (none ⟨text, ·, .inr ⟨finite, inside⟩⟩)
    none ⟨text, fails, .inl whole⟩

theorem mdl_learns_the_language_of_every_listed_model :
    Statement.mdl_learns_the_language_of_every_listed_model :=
  fun C reach truth proposed models kraft =>
    (the_mdl_learner_identifies_every_listed_model C reach truth proposed models kraft).imp_from
      (models truth).process 0 fun _ _ same => ⟨same, by rw [same]⟩

theorem mdl_learns_golds_languages_from_draws :
    Statement.mdl_learns_golds_languages_from_draws := by
  intro L gold
  have ⟨i, language, mass⟩ :
      ∃ i, Language.ofModel (goldClass.model i) = L ∧ HasMassOne (goldClass.model i) := by
    obtain all | ⟨⟨S, rfl⟩, x, hx⟩ := gold
    · exact ⟨0, (funext fun x => eq_true (all x) : L = _) ▸ Gold.lists_the_naturals⟩
    · exact Gold.lists_each_finite_set hx
  refine ⟨i, language, mass, fun reach proposed => ?_⟩
  have found :=
    the_mdl_learner_identifies_every_listed_model _ reach i proposed Gold.models Gold.kraft
  exact ⟨found, found.imp_from mass.1.process 0 fun _ _ same => by rw [same, language]⟩

theorem every_learner_fails_on_a_text_for_a_listed_model :
    Statement.every_learner_fails_on_a_text_for_a_listed_model := fun learner =>
  have ⟨text, fails, gold⟩ := no_learner_learns_an_infinite_language_and_its_finite_parts_from_text
    (fun seen => .ofModel (learner seen)) _ Gold.naturals_infinite
  have ⟨i, language, _⟩ := mdl_learns_golds_languages_from_draws (.ofText text) <|
    match gold with
    | .inl whole => .inl fun x => (congrFun whole x).mpr ⟨x, rfl⟩
    | .inr ⟨finite, _⟩ => .inr ⟨finite, _, 0, rfl⟩
  ⟨i, text, language.symm, fails⟩

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

example : ¬ (Language.ofText fun i : Nat => i).IsFinite := Gold.naturals_infinite

/-- Without the infinite language, it is enough to guess the sentences seen. -/
example (text : Nat → Nat) : (Language.ofText text).IsFinite →
    LearnsFromText (fun seen => (· ∈ seen)) text := fun ⟨S, finite⟩ =>
  have ⟨N, shown⟩ := eventually_all (S := S) (P := fun x n => x ∈ (List.range n).map text)
    fun x hx => have ⟨i, _⟩ := (congrFun finite x).mpr hx; ⟨i + 1, fun _ _ => by grind⟩
  ⟨N, fun n late => funext fun x => propext ⟨fun h => (List.mem_map.1 h).imp fun _ => And.right,
    fun h => shown n late x ((congrFun finite x).mp h)⟩⟩

example : (List.range 4).map (goldClass.model 5) = [1 / 2, 0, 1 / 2, 0] := by decide +kernel

end LimitLearn
