/-!
# What "computable" means

An algorithm is a finite tree of the constructors below. It holds no Lean function, and it works on
finite data. Its one link to the outside is `call`, which asks a given function, such as a learner.

The language has the schemes of the μ-recursive functions: `fold` over a `range` is primitive
recursion, and `search` is minimisation.
-/
namespace LimitLearn

inductive Datatype
  | nat | rat | bool
  | pair (a b : Datatype)
  | list (a : Datatype)

@[reducible] def Datatype.Value : Datatype → Type
  | nat => Nat
  | rat => Rat
  | bool => Bool
  | pair a b => a.Value × b.Value
  | list a => List a.Value

/-- A single step, from an input of the first type to an output of the second. -/
inductive Operation : Datatype → Datatype → Type
  | input {a} : Operation a a
  | constant {a b} (value : b.Value) : Operation a b
  | first {a b} : Operation (.pair a b) a
  | second {a b} : Operation (.pair a b) b
  | natAdd : Operation (.pair .nat .nat) .nat
  | natSub : Operation (.pair .nat .nat) .nat
  | natDiv : Operation (.pair .nat .nat) .nat
  | natEq : Operation (.pair .nat .nat) .bool
  | ratAdd : Operation (.pair .rat .rat) .rat
  | ratMul : Operation (.pair .rat .rat) .rat
  | ratDiv : Operation (.pair .rat .rat) .rat
  | ratLe : Operation (.pair .rat .rat) .bool
  | range : Operation .nat (.list .nat)
  | cons {a} : Operation (.pair a (.list a)) (.list a)
  | take {a} : Operation (.pair .nat (.list a)) (.list a)
  | getD {a} : Operation (.pair (.list a) (.pair .nat a)) a

def Operation.apply : {a b : Datatype} → Operation a b → a.Value → b.Value
  | _, _, input, x => x
  | _, _, constant value, _ => value
  | _, _, first, x => x.1
  | _, _, second, x => x.2
  | _, _, natAdd, x => x.1 + x.2
  | _, _, natSub, x => x.1 - x.2
  | _, _, natDiv, x => x.1 / x.2
  | _, _, natEq, x => x.1 == x.2
  | _, _, ratAdd, x => x.1 + x.2
  | _, _, ratMul, x => x.1 * x.2
  | _, _, ratDiv, x => x.1 / x.2
  | _, _, ratLe, x => decide (x.1 ≤ x.2)
  | _, _, range, n => List.range n
  | _, _, cons, x => x.1 :: x.2
  | _, _, take, x => x.2.take x.1
  | _, _, getD, x => x.1.getD x.2.1 x.2.2

/-- `Algorithm q r a b` maps an `a` to a `b`. It may ask questions `q`, and gets replies `r`. -/
inductive Algorithm (q r : Datatype) : Datatype → Datatype → Type
  | operation {a b} (step : Operation a b) : Algorithm q r a b
  | call : Algorithm q r q r
  | andThen {a b c} (f : Algorithm q r a b) (g : Algorithm q r b c) : Algorithm q r a c
  | both {a b c} (f : Algorithm q r a b) (g : Algorithm q r a c) : Algorithm q r a (.pair b c)
  | branch {a b} (test : Algorithm q r a .bool) (yes no : Algorithm q r a b) : Algorithm q r a b
  | fold {a b c} (items : Algorithm q r a (.list c)) (start : Algorithm q r a b)
      (step : Algorithm q r (.pair (.pair a c) b) b) : Algorithm q r a b
  | search {a} (test : Algorithm q r (.pair a .nat) .bool) : Algorithm q r a .nat

/-- Tries `n`, `n + 1`, … until one passes. It is `none` if none does, or if a test never ends. -/
def firstPassing (test : Nat → Option Bool) (n : Nat) : Option Nat := do
  if ← test n then some n else firstPassing test (n + 1)
partial_fixpoint

variable {q r a b : Datatype}

/-- The output, or `none` if the run never ends. `reply` answers each `call`. -/
def Algorithm.run (reply : q.Value → Option r.Value) :
    {a b : Datatype} → Algorithm q r a b → a.Value → Option b.Value
  | _, _, operation step, x => some (step.apply x)
  | _, _, call, x => reply x
  | _, _, andThen f g, x => (f.run reply x).bind (g.run reply)
  | _, _, both f g, x => do return (← f.run reply x, ← g.run reply x)
  | _, _, branch test yes no, x => do if ← test.run reply x then yes.run reply x else no.run reply x
  | _, _, fold items start step, x => do
    (← items.run reply x).foldrM (fun item rest => step.run reply ((x, item), rest))
      (← start.run reply x)
  | _, _, search test, x => firstPassing (fun n => test.run reply (x, n)) 0

/-- When `given` answers its calls, the algorithm halts on every `x` with `f x`. -/
def Algorithm.Computes (A : Algorithm q r a b) (given : q.Value → r.Value)
    (f : a.Value → b.Value) : Prop :=
  ∀ x, A.run (fun question => some (given question)) x = some (f x)

/-- Some algorithm that may call `given` computes `f`. -/
def ComputableFrom (q r : Datatype) (given : q.Value → r.Value) (a b : Datatype)
    (f : a.Value → b.Value) : Prop :=
  ∃ A : Algorithm q r a b, A.Computes given f

/-- Some algorithm computes `f` and makes no call: one would never be answered. -/
def Computable (a b : Datatype) (f : a.Value → b.Value) : Prop :=
  ∃ A : Algorithm .nat .nat a b, ∀ x, A.run (fun _ => none) x = some (f x)

end LimitLearn
