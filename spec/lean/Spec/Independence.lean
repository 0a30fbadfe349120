import Spec.Model
import Spec.Rivals
/-!
# The test of independence. Mirrors `cpi.IndependenceTest`.

A view gives each sentence a number. The shipped views hash parts of the sentence, but any will do.
The rivals that look far back keep the first `opening` draws, which as shipped is 2^15.
-/
namespace LimitLearn.Independence
variable {α : Type}

/-- From each sentence's class and the draws so far: the urn for the next draw, or a pass. -/
abbrev Context (α : Type) := (α → Nat) → List α → Option Nat

/-- The class one back, the class two back, and the number of binary digits in the draw's place. -/
def near : List (Context α) :=
  [fun classOf seen => (seen.map classOf).reverse.getD 0 0,
   fun classOf seen => (seen.map classOf).reverse.getD 1 0, fun _ seen => (2 * seen.length).log2]

/-- The class `lag` draws back. -/
def back (opening lag : Nat) : Context α := fun classOf seen =>
  if seen.length < opening then seen.reverse[lag - 1]?.map classOf else none

/-- The sum of the last `root^2` classes, divided by `root`. -/
def recentSum (opening root : Nat) : Context α := fun classOf seen =>
  if root ^ 2 ≤ seen.length ∧ seen.length < opening
  then some (((seen.reverse.take (root ^ 2)).map classOf).sum / root) else none

/-- A hash of the first eight views of the last `run` draws. -/
def runHash (views : List (α → Nat)) (run : Nat) (seen : List α) : Nat :=
  let print (x : α) := (views.take 8).foldr (fun view rest => view x + 256 * rest) 0
  (seen.reverse.take run).foldr (fun x rest => (print x + rest) * 0x9E3779B97F4A7C15 % 2 ^ 64) 0

/-- Of the first `most` draws that are kept, the class of the last that followed the same key. -/
def follower (key : List α → Nat) (keeps : List α → Bool) (most : Nat) : Context α :=
  fun classOf seen => if !keeps seen then none else
    let (kept, own) := ((withEarlier [] seen).filter (keeps ·.1), key seen)
    if kept.length < most then (kept.reverse.find? (key ·.1 = own)).map (classOf ·.2) else none

/-- Windows and runs in the opening, and the longest run in the thinned stream. -/
def far (views : List (α → Nat)) (opening : Nat) : List (Context α) :=
  let thinned (seen : List α) := runHash views 256 seen / 2 ^ 44 * seen.length < opening * 2 ^ 17
  follower (runHash views 256) (thinned ·) (2 * opening) :: [4, 8].map (recentSum opening) ++
    [1, 4, 16, 64, 256].map fun run => follower (runHash views run) (fun _ => true) opening

def lags : List Nat := List.range' 3 254

/-- The least lag at which the number of equal values is furthest from what chance gives. -/
def strongestLag (values : List Nat) : Nat :=
  let alike := (values.map (values.count ·)).sum
  let excess (lag : Nat) :=
    let pairs := values.zip (values.drop lag)
    Int.natAbs (pairs.countP (fun (x, y) => x = y) * values.length ^ 2 - pairs.length * alike)
  lags.foldl (fun best lag => if excess best < excess lag then lag else best) 3

structure Rival (α : Type) where
  view : α → Nat
  size : Nat
  strength : Nat
  context : Context α

def Rival.classOf (r : Rival α) (x : α) : Nat := r.view x % r.size

/-- The context and the class of each draw that the rival predicts. -/
def Rival.predicted (r : Rival α) (draws : List α) : List (Nat × Nat) :=
  (withEarlier [] draws).filterMap fun e => (r.context r.classOf e.1).map (·, r.classOf e.2)

/-- The chance of the next class, by an urn that holds the earlier classes in the same context. -/
def next (size strength : Nat) (earlier : List (Nat × Nat)) (context : Nat) : Nat → Rat :=
  urn (Fit.uniform (List.range size)) strength ((earlier.filter (·.1 = context)).map (·.2))

/-- The rival's probability of the classes that it predicts. -/
def Rival.probability (r : Rival α) (draws : List α) : Rat :=
  likelihood (fun e => next r.size r.strength e.1 e.2.1 e.2.2) (withEarlier [] (r.predicted draws))

/-- That probability, over the one that the best independent model gives those classes. -/
def Rival.lead (r : Rival α) (draws : List α) : Rat :=
  let classes := (r.predicted draws).map (·.2)
  r.probability draws / likelihood (frequency classes) classes

/-- A weak and a strong rival for each view, number of classes and context. -/
def rivals (views : List (α → Nat)) (sizes : List Nat) (contexts : (α → Nat) → List (Context α)) :
    List (Rival α) :=
  views.flatMap fun view => (contexts view).flatMap fun context => sizes.flatMap fun size =>
    [1, 16].map (⟨view, size, ·, context⟩)

/-- The weighted leads of the rivals that are `tried`, when `all` have equal parts of `share`. -/
def weighted (share : Rat) (all tried : List (Rival α)) (draws : List α) : List Rat :=
  let part := share / all.length
  tried.map (part * ·.lead draws)

/-- Every lag has a share, and the strongest of each view is tried. -/
def weightedLeads (views : List (α → Nat)) (opening : Nat) (draws : List α) : List Rat :=
  let close := rivals views [2, 4, 16, 256] fun _ => near
  let distant := rivals ([0, 4].filterMap (views[·]?)) [2, 4, 16] fun _ => far views opening
  let lagged (tries : (α → Nat) → List Nat) :=
    rivals views [2, 4, 16] fun view => (tries view).map (back opening)
  let strongest (view : α → Nat) :=
    let lag := strongestLag ((draws.take opening).map view)
    lags.filter (· = lag)
  weighted (7 / 8) close close draws ++ weighted (1 / 16) distant distant draws ++
    weighted (1 / 16) (lagged fun _ => lags) (lagged strongest) draws

/-- Some lead times its share reaches `2^bits`. -/
def isRejected (views : List (α → Nat)) (opening bits : Nat) (draws : List α) : Bool :=
  (weightedLeads views opening draws).any (2 ^ bits ≤ ·)

end LimitLearn.Independence
