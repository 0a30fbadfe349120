import Spec.Gold
/-!
# Texts and draws

A learner here is any function of the sentences so far, computable or not.
-/
namespace LimitLearn.Statement

/-! **Support for `text-is-not-enough`:** any learner, computable or not, fails on a text for a
countably infinite language or on a text for a finite part of it. -/

-- Main theorem.
/-- **Gold's theorem.** -/
def no_learner_learns_an_infinite_language_and_its_finite_parts_from_text : Prop :=
  ∀ {α : Type} (learner : List α → Language α) (listing : Nat → α),
    ¬ (Language.ofText listing).IsFinite →
    ∃ text, ¬ LearnsFromText learner text ∧ (Language.ofText text = .ofText listing ∨
      (Language.ofText text).IsFinite ∧ ∀ i, Language.ofText listing (text i))

/-! **Support for `stronger-than-gold`:** in any listed class with rational probabilities and Kraft
weights, MDL settles on the distribution and its language with chance as near 1 as you like, and one
such class has all the naturals and each finite set of them but the empty one. -/

def mdl_learns_the_language_of_every_listed_model : Prop :=
  ∀ {α : Type} (C : Class α) (reach truth : Nat) (proposed : List α → List Nat),
    (∀ i, IsModel (C.model i)) → C.Kraft →
    EventuallyAlways (C.model truth) fun seen => C.mdl reach proposed seen = C.model truth ∧
      Language.ofModel (C.mdl reach proposed seen) = .ofModel (C.model truth)

-- Main theorem.
/-- **The same languages are learned from draws**: all the naturals, and each finite set of them. -/
def mdl_learns_golds_languages_from_draws : Prop :=
  ∀ L : Language Nat, (∀ x, L x) ∨ L.IsFinite ∧ (∃ x, L x) →
    ∃ i, Language.ofModel (goldClass.model i) = L ∧ HasMassOne (goldClass.model i) ∧
      ∀ reach proposed, Identifies (goldClass.mdl reach proposed) (goldClass.model i) ∧
        EventuallyAlways (goldClass.model i) fun seen =>
          Language.ofModel (goldClass.mdl reach proposed seen) = L

/-! **Exception to `stronger-than-gold`:** in that class, every learner fails to settle on some
model's language from some text. -/

-- Main theorem.
/-- So "almost every sample" cannot become "every text", for MDL or for any other learner. -/
def every_learner_fails_on_a_text_for_a_listed_model : Prop :=
  ∀ learner : Learner Nat, ∃ i text, Language.ofText text = .ofModel (goldClass.model i) ∧
    ¬ LearnsFromText (fun seen => .ofModel (learner seen)) text

end LimitLearn.Statement
