import Spec.Algorithm
/-! # Distinct algorithms have distinct numbers, so the computable functions are countable -/
namespace LimitLearn
variable {a b : Datatype}

private def join (m n : Nat) : Nat := (m + n) * (m + n) + m

@[simp] private theorem join_inj {m n i j : Nat} : join m n = join i j ↔ m = i ∧ n = j := by
  refine ⟨fun same => ?_, by simp_all⟩
  have less {m n i j : Nat} (h : m + n < i + j) : join m n < join i j := by
    have := Nat.mul_self_le_mul_self (show m + n + 1 ≤ i + j from h)
    grind [join]
  have total : m + n = i + j := by have := @less m n i j; have := @less i j m n; omega
  simp only [join, total] at same; omega

private def Datatype.number : Datatype → Nat
  | nat => join 0 0
  | rat => join 1 0
  | bool => join 2 0
  | pair a b => join 3 (join a.number b.number)
  | list a => join 4 a.number

@[simp] private theorem Datatype.number_inj : a.number = b.number ↔ a = b := by
  induction a generalizing b <;> cases b <;> simp_all [number]

private def Datatype.numberOf : (a : Datatype) → a.Value → Nat
  | nat, n => n
  | rat, x => join (join x.num.toNat (-x.num).toNat) x.den
  | bool, x => x.toNat
  | pair a b, x => join (a.numberOf x.1) (b.numberOf x.2)
  | list a, xs => xs.foldr (fun x rest => join (a.numberOf x) rest + 1) 0

private theorem Datatype.numberOf_inj {x y : a.Value} (same : a.numberOf x = a.numberOf y) :
    x = y := by
  induction a with
  | nat => exact same
  | rat =>
    simp only [numberOf, join_inj] at same
    exact Rat.ext (by omega) same.2
  | bool => cases x <;> cases y <;> first | rfl | cases same
  | pair a b iha ihb => exact Prod.ext (iha (join_inj.1 same).1) (ihb (join_inj.1 same).2)
  | list a ih =>
    induction x generalizing y with
    | nil => cases y <;> first | rfl | cases same
    | cons x xs rest =>
      cases y with
      | nil => cases same
      | cons y ys => have parts := join_inj.1 (Nat.succ.inj same); rw [ih parts.1, rest parts.2]

private def Operation.number (step : Operation a b) : Nat :=
  join step.ctorIdx (match step with | @constant _ b value => b.numberOf value | _ => 0)

private theorem Operation.number_inj {f g : Operation a b} (same : f.number = g.number) :
    f = g := by
  have ⟨kind, value⟩ := join_inj.1 same
  cases f <;> cases g <;>
    first | rfl | exact congrArg _ (Datatype.numberOf_inj value) | cases kind

private def Algorithm.number : {a b : Datatype} → Algorithm .nat .nat a b → Nat
  | _, _, operation step => join 0 step.number
  | _, _, call => join 1 0
  | _, _, andThen (b := b) f g => join 2 (join b.number (join f.number g.number))
  | _, _, both f g => join 3 (join f.number g.number)
  | _, _, branch test yes no => join 4 (join test.number (join yes.number no.number))
  | _, _, fold (c := c) items start step =>
    join 5 (join c.number (join items.number (join start.number step.number)))
  | _, _, search test => join 6 test.number

private theorem Algorithm.number_inj {A B : Algorithm .nat .nat a b} (same : A.number = B.number) :
    A = B := by
  induction A <;> cases B <;>
    simp only [number, join_inj, Datatype.number_inj, Nat.reduceEqDiff, false_and, true_and] at same
  case operation.operation => rw [Operation.number_inj same]
  case call.call => rfl
  case andThen.andThen f g _ _ _ => obtain ⟨rfl, h, k⟩ := same; rw [f h, g k]
  case both.both f g _ _ => rw [f same.1, g same.2]
  case branch.branch t f g _ _ _ => rw [t same.1, f same.2.1, g same.2.2]
  case fold.fold t f g _ _ _ _ => obtain ⟨rfl, h, k, l⟩ := same; rw [t h, f k, g l]
  case search.search t _ => rw [t same]

/-- The computable functions with a property can be listed, among others that have it. -/
theorem computable_countable {P : (a.Value → b.Value) → Prop} (inhabited : ∃ f, P f) :
    ∃ listing : Nat → a.Value → b.Value,
      (∀ i, P (listing i)) ∧ ∀ f, P f → Computable a b f → ∃ i, listing i = f := by
  have (i : Nat) : ∃ g, P g ∧ ∀ f (A : Algorithm .nat .nat a b), P f → A.number = i →
      (∀ x, A.run (fun _ => none) x = some (f x)) → g = f := by
    by_cases h : ∃ (g : _) (B : Algorithm .nat .nat a b), P g ∧ B.number = i ∧
      ∀ x, B.run (fun _ => none) x = some (g x)
    · have ⟨g, B, holds, hB, runs⟩ := h
      refine ⟨g, holds, fun f A _ hA also => funext fun x => ?_⟩
      cases Algorithm.number_inj (hA.trans hB.symm)
      exact Option.some.inj ((runs x).symm.trans (also x))
    · exact inhabited.imp fun g holds => ⟨holds, fun f A p q r => (h ⟨f, A, p, q, r⟩).elim⟩
  have ⟨listing, spec⟩ := Classical.axiomOfChoice this
  exact ⟨listing, fun i => (spec i).1, fun f holds ⟨A, runs⟩ =>
    ⟨A.number, (spec _).2 f A holds rfl runs⟩⟩

end LimitLearn
