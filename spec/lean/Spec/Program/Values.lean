import Spec.Program.Tree
/-! # The values of a next-token program, and what is done with them. A failure is `none`. -/
namespace LimitLearn.Program

inductive Value where
  /-- Truth values are 0 and 1. -/
  | number (q : Rat)
  | token (text : String)
  | nothing
  | tuple (members : List Value)
  | range (members : List Value)
  | dict (entries : List (Value × Value))
  /-- What a generator would yield. A member that fails matters only if it is reached. -/
  | generator (members : List (Option Value))

namespace Value

def ofBool (b : Bool) : Value := number b.toNat

def whole : Value → Option Int
  | number q => if q.den = 1 then q.num else none
  | _ => none

def items : Value → Option (List Value)
  | tuple members | range members => members
  | dict entries => entries.map (·.1)
  | _ => none

def isTrue : Value → Bool
  | number q => q ≠ 0
  | token _ => true
  | other => other.items.any (!·.isEmpty)

mutual
def equal : Value → Value → Bool
  | number p, number q => p = q
  | token s, token t => s = t
  | nothing, nothing => true
  | tuple xs, tuple ys | range xs, range ys => allEqual xs ys
  | dict xs, dict ys => xs.length = ys.length && within xs ys
  | _, _ => false
termination_by structural x => x
def allEqual : List Value → List Value → Bool
  | x :: xs, y :: ys => equal x y && allEqual xs ys
  | xs, ys => xs.isEmpty && ys.isEmpty
termination_by structural xs => xs
def within : List (Value × Value) → List (Value × Value) → Bool
  | [], _ => true
  | (key, x) :: xs, ys => ys.any (fun y => equal key y.1 && equal x y.2) && within xs ys
termination_by structural xs => xs
end

mutual
def order : Value → Value → Option Ordering
  | number p, number q => compareOfLessAndEq p q
  | token s, token t => compare s t
  | tuple xs, tuple ys => orderAll xs ys
  | _, _ => none
termination_by structural x => x
def orderAll : List Value → List Value → Option Ordering
  | x :: xs, y :: ys => if equal x y then orderAll xs ys else order x y
  | xs, ys => compare xs.length ys.length
termination_by structural xs => xs
end

mutual
def isKey : Value → Bool
  | dict _ => false
  | tuple members => areKeys members
  | _ => true
def areKeys : List Value → Bool
  | [] => true
  | x :: xs => isKey x && areKeys xs
end

/-- An equal key keeps its place, and takes the later value. -/
def insert (entries : List (Value × Value)) : Value → Option (List (Value × Value))
  | tuple [key, x] =>
    if !key.isKey then none
    else if entries.any (equal ·.1 key) then
      entries.map fun entry => if equal entry.1 key then (entry.1, x) else entry
    else entries ++ [(key, x)]
  | _ => none

def contains (x : Value) : Value → Option Bool
  | dict entries => if x.isKey then entries.any (equal ·.1 x) else none
  | other => other.items.map (·.any (equal · x))

/-- From `start` by `step`, which is not 0, to just short of `stop`. -/
def progression (start stop step : Int) : List Int :=
  (List.range (((stop - start : Int) : Rat) / step).ceil.toNat).map fun i : Nat => start + i * step

def slice (members : List Value) (start stop step : Value) : Option (List Value) := do
  let size : Int := members.length
  let step ← (if step matches nothing then some 1 else step.whole).filter (· ≠ 0)
  let (low, high) := if 0 < step then (0, size) else (-1, size - 1)
  let place (given : Value) (missing : Int) := if given matches nothing then some missing else
    given.whole.map fun i => if i < 0 then max (i + size) low else min i high
  let start ← place start (if 0 < step then low else high)
  let stop ← place stop (if 0 < step then high else low)
  (progression start stop step).mapM (members[·.toNat]?)

/-- The members one by one, as a loop in a generator or a function such as `sum` meets them. -/
def stream : Option Value → List (Option Value)
  | some (generator members) => members
  | other => (other.bind items).elim [none] (·.map some)

/-- Whether some member's truth is `sought`. It reads no further than the first that is. -/
def finds (sought : Bool) : List (Option Value) → Option Bool
  | [] => false
  | x :: rest => do if (← x).isTrue = sought then true else finds sought rest

/-- The first member that no later one is beyond, in the direction `side`. -/
def extreme (side : Ordering) : List Value → Option Value
  | [] => none
  | first :: rest => rest.foldlM (init := first) fun best x => do
    if (← order x best) = side then x else best

end Value
open Value

def arithmetic (p q : Rat) : Kind → Option Rat
  | .add => p + q
  | .sub => p - q
  | .mul => p * q
  | .div => if q = 0 then none else p / q
  | .floordiv => if q = 0 then none else some (p / q).floor
  | .mod => if q = 0 then none else some (p - q * (p / q).floor)
  | .pow => if q.den ≠ 1 ∨ p = 0 ∧ q < 0 then none else some (p ^ q.num)
  | _ => none

def unary (x : Value) (kind : Kind) : Option Value :=
  let all := (stream x).mapM id
  match kind, x with
  | .neg, number q => number (-q)
  | .pos, number q => number q
  | .abs, number q => number (max q (-q))
  | .not, _ => ofBool !x.isTrue
  | .len, _ => x.items.map (number ·.length)
  | .all, _ => (finds false (stream x)).map (ofBool !·)
  | .any, _ => (finds true (stream x)).map ofBool
  | .min, _ => all.bind (extreme .lt)
  | .max, _ => all.bind (extreme .gt)
  | .sum, _ => do number (← (← all).mapM fun | number q => some q | _ => none).sum
  | .dict, _ => do dict (← (← all).foldlM Value.insert [])
  | _, _ => none

def binary (x y : Value) : Kind → Option Value
  | .eq => ofBool (equal x y)
  | .ne => ofBool !equal x y
  | .lt => (order x y).map (ofBool ·.isLT)
  | .le => (order x y).map (ofBool ·.isLE)
  | .gt => (order x y).map (ofBool ·.isGT)
  | .ge => (order x y).map (ofBool ·.isGE)
  | .in => (contains x y).map ofBool
  | .not_in => (contains x y).map (ofBool !·)
  | .count => match x with
    | tuple members | range members => number (members.countP (equal · y))
    | _ => none
  | .index => match x with
    | dict entries => (entries.find? (equal ·.1 y)).map (·.2)
    | _ => do
      let (members, i) := (← x.items, ← y.whole)
      if i < -members.length then none
      else members[(if i < 0 then i + members.length else i).toNat]?
  | kind => match kind, x, y with
    | _, number p, number q => (arithmetic p q kind).map number
    | .add, tuple xs, tuple ys => tuple (xs ++ ys)
    | .mul, tuple xs, times | .mul, times, tuple xs =>
      times.whole.map fun n => tuple (List.replicate n.toNat xs).flatten
    | _, _, _ => none

/-- The kinds that work out all their children first. -/
def operate : Kind → List Value → Option Value
  | .tuple, members => tuple members
  | .range, [start, stop, step] => do
    range <| (progression (← start.whole) (← stop.whole) (← step.whole.filter (· ≠ 0))).map
      fun n : Int => number n
  | .slice, [tuple members, start, stop, step] => (slice members start stop step).map tuple
  | .slice, [range members, start, stop, step] => (slice members start stop step).map range
  | kind, [x] => unary x kind
  | kind, [x, y] => binary x y kind
  | _, _ => none

end LimitLearn.Program
