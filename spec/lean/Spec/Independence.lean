import Spec.Model
import Spec.Rivals
/-!
# The test of independence. Mirrors `cpi.IndependenceTest`.

A view gives each sentence a number. The shipped views hash parts of the sentence, but any will do.
-/
namespace LimitLearn.Independence
variable {α : Type}

/-- From the classes so far, the name of the urn for the next: the class one back, the class two
back, or the number of binary digits in its place. -/
def contexts : List (List Nat → Nat) :=
  [(·.reverse.getD 0 0), (·.reverse.getD 1 0), fun seen => (2 * seen.length).log2]

/-- The chance of the next class, by an urn that holds the earlier classes in the same context. -/
def next (size strength : Nat) (context : List Nat → Nat) (seen : List Nat) : Nat → Rat :=
  urn (Fit.uniform (List.range size)) strength <|
    ((withEarlier [] seen).filter (context ·.1 = context seen)).map (·.2)

/-- Each rival's class for a sentence, and its probability for a sequence of classes. -/
def rivals (views : List (α → Nat)) : List ((α → Nat) × (List Nat → Rat)) :=
  views.flatMap fun view => [2, 4, 16, 256].flatMap fun size => contexts.flatMap fun context =>
    [1, 16].map fun strength => (fun x => view x % size, fun classes =>
      likelihood (fun (seen, c) => next size strength context seen c) (withEarlier [] classes))

/-- Each rival's probability of the classes, over that of the best independent model of them. -/
def leads (views : List (α → Nat)) (draws : List α) : List Rat :=
  (rivals views).map fun (classOf, Q) =>
    let classes := draws.map classOf
    Q classes / likelihood (frequency classes) classes

/-- Some lead reaches `2^bits` times the number of rivals. -/
def isRejected (views : List (α → Nat)) (bits : Nat) (draws : List α) : Bool :=
  (leads views draws).any ((rivals views).length * 2 ^ bits ≤ ·)

end LimitLearn.Independence
