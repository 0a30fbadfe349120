import Spec.Algorithm
/-!
# Building algorithms

Each `Uniform` lemma builds one construct, and records the function that it computes. A loop's body
gets the outer input paired with its new variables. `last` is the newest, and `up` looks past it.
-/
namespace LimitLearn
variable {q r s t a b c : Datatype}

/-- Puts `B` in the place of every call. -/
def Algorithm.link (B : Algorithm s t q r) :
    {a b : Datatype} → Algorithm q r a b → Algorithm s t a b
  | _, _, operation step => operation step
  | _, _, call => B
  | _, _, andThen f g => andThen (link B f) (link B g)
  | _, _, both f g => both (link B f) (link B g)
  | _, _, branch test yes no => branch (link B test) (link B yes) (link B no)
  | _, _, fold items start step => fold (link B items) (link B start) (link B step)
  | _, _, search test => search (link B test)

theorem Algorithm.run_link (B : Algorithm s t q r) (A : Algorithm q r a b) (reply) :
    (B.link A).run reply = A.run (B.run reply) := by
  induction A <;> funext x <;> simp only [link, run, *]

theorem ComputableFrom.trans {f g h} (outer : ComputableFrom q r g a b f)
    (inner : ComputableFrom s t h q r g) : ComputableFrom s t h a b f :=
  have ⟨A, hA⟩ := outer
  have ⟨B, hB⟩ := inner
  ⟨B.link A, fun x => by rw [Algorithm.run_link, funext hB]; exact hA x⟩

theorem ComputableFrom.computable {f g} (outer : ComputableFrom q r g a b f)
    (inner : Computable q r g) : Computable a b f :=
  have ⟨A, hA⟩ := outer
  have ⟨B, hB⟩ := inner
  ⟨B.link A, fun x => by rw [Algorithm.run_link, funext hB]; exact hA x⟩

/-- One algorithm computes `F given`, whatever function is given. -/
def Uniform (q r a b : Datatype) (F : (q.Value → r.Value) → a.Value → b.Value) : Prop :=
  ∃ A : Algorithm q r a b, ∀ given, A.Computes given (F given)

namespace Uniform

theorem computableFrom {F} (f : Uniform q r a b F) (given) :
    ComputableFrom q r given a b (F given) := f.imp fun _ h => h given

theorem as {F G} (f : Uniform q r a b F) (same : ∀ l x, F l x = G l x) : Uniform q r a b G :=
  (funext fun l => funext (same l) : F = G) ▸ f

theorem operation (step : Operation a b) : Uniform q r a b fun _ => step.apply :=
  ⟨.operation step, fun _ _ => rfl⟩

theorem andThen {F G} (f : Uniform q r a b F) (g : Uniform q r b c G) :
    Uniform q r a c fun l x => G l (F l x) :=
  have ⟨A, hA⟩ := f
  have ⟨B, hB⟩ := g
  ⟨A.andThen B, fun l x => by simp [Algorithm.run, hA l _, hB l _]⟩

theorem both {F G} (f : Uniform q r a b F) (g : Uniform q r a c G) :
    Uniform q r a (.pair b c) fun l x => (F l x, G l x) :=
  have ⟨A, hA⟩ := f
  have ⟨B, hB⟩ := g
  ⟨A.both B, fun l x => by simp [Algorithm.run, hA l _, hB l _]⟩

theorem branch {T F G} (test : Uniform q r a .bool T) (yes : Uniform q r a b F)
    (no : Uniform q r a b G) : Uniform q r a b fun l x => if T l x then F l x else G l x :=
  have ⟨A, hA⟩ := test
  have ⟨B, hB⟩ := yes
  have ⟨C, hC⟩ := no
  ⟨A.branch B C, fun l x => by simp [Algorithm.run, hA l _, hB l _, hC l _, apply_ite some]⟩

theorem fold {L S F} (items : Uniform q r a (.list c) L) (start : Uniform q r a b S)
    (step : Uniform q r (.pair (.pair a c) b) b F) :
    Uniform q r a b fun l x => (L l x).foldr (fun item rest => F l ((x, item), rest)) (S l x) :=
  have ⟨A, hA⟩ := items
  have ⟨B, hB⟩ := start
  have ⟨C, hC⟩ := step
  ⟨A.fold B C, fun l x => by
    simp only [Algorithm.run, hA l _, hB l _, hC l _]
    exact List.foldrM_pure (m := Option)⟩

theorem call {F} (f : Uniform q r a q F) : Uniform q r a r fun l x => l (F l x) :=
  f.andThen (G := fun l => l) ⟨.call, fun _ _ => rfl⟩

theorem input : Uniform q r a a fun _ x => x := operation .input

theorem constant (b : Datatype) (value : b.Value) : Uniform q r a b fun _ _ => value :=
  operation (.constant value)

theorem last : Uniform q r (.pair a b) b fun _ x => x.2 := operation .second

theorem up {F} (f : Uniform q r a b F) : Uniform q r (.pair a c) b fun l x => F l x.1 :=
  (operation .first).andThen f

theorem first {F} (f : Uniform q r a (.pair b c) F) : Uniform q r a b fun l x => (F l x).1 :=
  f.andThen input.up

section Naturals
variable {M N : (q.Value → r.Value) → a.Value → Nat}
  (m : Uniform q r a .nat M) (n : Uniform q r a .nat N)
include m

theorem range : Uniform q r a (.list .nat) fun l x => List.range (M l x) :=
  m.andThen (operation .range)

theorem half : Uniform q r a .nat fun l x => M l x / 2 :=
  (m.both (constant .nat 2)).andThen (operation .natDiv)

include n

theorem natAdd : Uniform q r a .nat fun l x => M l x + N l x :=
  (m.both n).andThen (operation .natAdd)

theorem natSub : Uniform q r a .nat fun l x => M l x - N l x :=
  (m.both n).andThen (operation .natSub)

theorem natEq : Uniform q r a .bool fun l x => M l x == N l x :=
  (m.both n).andThen (operation .natEq)

omit n

theorem succ : Uniform q r a .nat fun l x => M l x + 1 := m.natAdd (constant .nat 1)

theorem double : Uniform q r a .nat fun l x => 2 * M l x :=
  (m.natAdd m).as fun _ _ => (Nat.two_mul _).symm

theorem odd : Uniform q r a .bool fun l x => M l x % 2 == 1 :=
  ((m.natSub m.half.double).natEq (constant .nat 1)).as fun _ _ => by rw [Nat.mod_def]

end Naturals

section Rationals
variable {U V : (q.Value → r.Value) → a.Value → Rat}
  (u : Uniform q r a .rat U) (v : Uniform q r a .rat V)
include u v

theorem ratAdd : Uniform q r a .rat fun l x => U l x + V l x :=
  (u.both v).andThen (operation .ratAdd)

theorem ratMul : Uniform q r a .rat fun l x => U l x * V l x :=
  (u.both v).andThen (operation .ratMul)

theorem ratDiv : Uniform q r a .rat fun l x => U l x / V l x :=
  (u.both v).andThen (operation .ratDiv)

theorem ratLe : Uniform q r a .bool fun l x => decide (U l x ≤ V l x) :=
  (u.both v).andThen (operation .ratLe)

theorem ratEq : Uniform q r a .bool fun l x => decide (U l x = V l x) :=
  ((u.ratLe v).branch (v.ratLe u) (constant .bool false)).as fun l x => by
    generalize U l x = y, V l x = z; grind

end Rationals

theorem cons {F L} (f : Uniform q r a b F) (items : Uniform q r a (.list b) L) :
    Uniform q r a (.list b) fun l x => F l x :: L l x := (f.both items).andThen (operation .cons)

theorem single {F} (f : Uniform q r a b F) : Uniform q r a (.list b) fun l x => [F l x] :=
  f.cons (constant (.list b) [])

theorem take {L N} (items : Uniform q r a (.list b) L) (n : Uniform q r a .nat N) :
    Uniform q r a (.list b) fun l x => (L l x).take (N l x) :=
  (n.both items).andThen (operation .take)

theorem getD {L N F} (items : Uniform q r a (.list b) L) (n : Uniform q r a .nat N)
    (f : Uniform q r a b F) : Uniform q r a b fun l x => (L l x).getD (N l x) (F l x) :=
  (items.both (n.both f)).andThen (operation .getD)

theorem append {L K} (front : Uniform q r a (.list b) L) (back : Uniform q r a (.list b) K) :
    Uniform q r a (.list b) fun l x => L l x ++ K l x :=
  (front.fold back (last.up.cons last)).as fun _ _ => by simp

theorem length {L} (items : Uniform q r a (.list b) L) :
    Uniform q r a .nat fun l x => (L l x).length :=
  (items.fold (constant .nat 0) last.succ).as fun l x => by induction L l x <;> simp_all

theorem flatMap {L F} (items : Uniform q r a (.list b) L)
    (f : Uniform q r (.pair a b) (.list c) F) :
    Uniform q r a (.list c) fun l x => (L l x).flatMap fun y => F l (x, y) :=
  (items.fold (constant (.list c) []) (f.up.append last)).as fun l x => by
    induction L l x <;> simp_all

theorem map {L F} (items : Uniform q r a (.list b) L) (f : Uniform q r (.pair a b) c F) :
    Uniform q r a (.list c) fun l x => (L l x).map fun y => F l (x, y) :=
  (items.flatMap f.single).as fun _ _ => List.map_eq_flatMap.symm

/-- Primitive recursion, for any `G` that meets its two equations. -/
theorem iterate {N S F} (G : (q.Value → r.Value) → a.Value → Nat → b.Value)
    (n : Uniform q r a .nat N) (start : Uniform q r a b S) (step : Uniform q r (.pair a b) b F)
    (zero : ∀ l x, S l x = G l x 0) (next : ∀ l x k, F l (x, G l x k) = G l x (k + 1)) :
    Uniform q r a b fun l x => G l x (N l x) :=
  (n.range.fold start ((input.up.up.both last).andThen step)).as fun l x => by
    have (items : List Nat) :
        items.foldr (fun _ rest => F l (x, rest)) (S l x) = G l x items.length := by
      induction items <;> simp_all
    simpa using this (List.range (N l x))

theorem natDiv {M N} (m : Uniform q r a .nat M) (n : Uniform q r a .nat N) :
    Uniform q r a .nat fun l x => M l x / N l x := (m.both n).andThen (operation .natDiv)

theorem natMul {M N} (m : Uniform q r a .nat M) (n : Uniform q r a .nat N) :
    Uniform q r a .nat fun l x => M l x * N l x :=
  iterate (b := .nat) (fun l x k => M l x * k) n (constant .nat 0) (last.natAdd m.up)
    (fun _ _ => rfl) fun _ _ _ => rfl

theorem natMod {M N} (m : Uniform q r a .nat M) (n : Uniform q r a .nat N) :
    Uniform q r a .nat fun l x => M l x % N l x :=
  (m.natSub (n.natMul (m.natDiv n))).as fun _ _ => (Nat.mod_def ..).symm

theorem toRat {N} (n : Uniform q r a .nat N) : Uniform q r a .rat fun l x => (N l x : Nat) :=
  iterate (b := .rat) (fun _ _ k => (k : Nat)) n (constant .rat 0) (last.ratAdd (constant .rat 1))
    (fun _ _ => rfl) fun _ _ k => (Rat.natCast_add k 1).symm

theorem not {F} (f : Uniform q r a .bool F) : Uniform q r a .bool fun l x => !F l x :=
  (f.branch (constant .bool false) (constant .bool true)).as fun l x => by cases F l x <;> rfl

theorem all {L F} (items : Uniform q r a (.list b) L) (f : Uniform q r (.pair a b) .bool F) :
    Uniform q r a .bool fun l x => (L l x).all fun y => F l (x, y) :=
  (items.fold (constant .bool true) (f.up.branch last (constant .bool false))).as fun l x => by
    induction L l x <;> simp_all

private def numeral (bits : List Bool) : Nat :=
  bits.foldr (fun bit n => if bit then 2 * n + 1 + 1 else 2 * n + 1) 0

private theorem numeral_inj {xs ys : List Bool} : numeral xs = numeral ys ↔ xs = ys := by
  have step (x xs) : numeral (x :: xs) = 2 * numeral xs + 1 + x.toNat := by cases x <;> rfl
  have empty : numeral [] = 0 := rfl
  induction xs generalizing ys with
  | nil => cases ys <;> simp [step, empty]; omega
  | cons x xs ih =>
    cases ys with
    | nil => simp [step, empty]
    | cons y ys => have := @ih ys; rw [step, step]; cases x <;> cases y <;> grind

theorem bitsEq {L K} (xs : Uniform q r a (.list .bool) L) (ys : Uniform q r a (.list .bool) K) :
    Uniform q r a .bool fun l x => decide (L l x = K l x) :=
  have number : Uniform q r (.list .bool) .nat fun _ => numeral :=
    input.fold (constant .nat 0) (last.up.branch last.double.succ.succ last.double.succ)
  ((xs.andThen number).natEq (ys.andThen number)).as fun _ _ =>
    Bool.eq_iff_iff.2 (by simp [numeral_inj])

end Uniform
end LimitLearn
