"""Models on which the calculus is checked. Most are brief: they recurse with chance near 2^−27."""

from fractions import Fraction
from itertools import product
from random import Random

from proofs.cases.fit import Own
from proofs.cases.models import geometric, grammar, mixture, noisy, stopping, table
from spec.claims.families import Saved

_RARE = Fraction(1, 2**27)


def brief(text: str) -> Saved:
    """Rules as `grammar` reads them, with a share in place of each weight. A * marks a rare one."""
    rules = [rule.split() for rule in text.split(",")]
    shares = [int(r[-1].rstrip("*")) * (_RARE if "*" in r[-1] else Fraction(1)) for r in rules]
    totals = [sum(s for r, s in zip(rules, shares, strict=True) if r[0] == x[0]) for x in rules]
    weighted = zip(rules, shares, totals, strict=True)
    return grammar(",".join(" ".join([*r[:-1], str(s / total)]) for r, s, total in weighted))


def program(text: str, odds: int = 1) -> Saved:
    """A program in which G is a brief count, and C is a or b. The odds set their chances."""
    choice = f"('a' [1/{odds + 2}] | 'b' [{odds + 1}/{odds + 2}])"
    count = f"~ geometric({1 - odds * _RARE}) from"
    return {"family": "program", "text": text.replace("G", count).replace("C", choice)}


def rule(weights: str) -> Saved:
    """A next-token program that returns these weights after the prefix x. R is a rare weight."""
    text = "def weights(x): return " + weights.replace("R", str(_RARE))
    return {"family": "next_token", "text": text}


def mixed(first: Saved, second: Saved, weight: Fraction = Fraction(1, 3)) -> Saved:
    """A mixture of two models."""
    return mixture((weight, first), (1 - weight, second))


def random_rules(random: Random, recursive: bool) -> Saved:
    """A brief grammar over a and b, often right-linear. It is finite unless A may recurse."""
    rules, after = [], random.choice([0, 1, 1])
    shapes = [("S", "", ""), ("S", "AB", ""), ("A", "", ""), ("A", "B", ""), *[("B", "", "")] * 2]
    for head, names, mark in shapes + [("A", "SAB", "*")] * recursive:
        body = random.choices("ab", k=random.randrange(2)) + random.sample(names, len(names[:1]))
        body += random.choices("abB" if head == "S" else "ab", k=random.randint(0, after))
        rules.append(" ".join([head, *body, f"{random.randint(1, 2)}{mark}"]))
    return brief(",".join(rules))


def _tangled(start: str, last: int = 1) -> Saved:
    """States that mix too fast for sparse elimination, then a chain. W averages Q0 and Q1."""
    row = "{0} a Q{1} 2, {0} b Q{2} 1, {0} b Q{3} {4}, {0} a Q{5} {6}, {0} c C0 1".format
    states = [*((f"Q{n}", n) for n in range(23)), ("W", 0), ("W", 1)]
    rows = [row(q, (n + 1) % 23, n * n % 23, n * 5 % 23, n + 1, n // 2, 23 - n) for q, n in states]
    chain = [f"C{n} c C{n + 1} 1, C{n} 1" for n in range(5)]
    return brief(",".join([start, *rows, *chain, f"C5 c C5 1, C5 {last}"]))


TABLE = table({"": "1/6", "a": "1/3", "b a b": "1/4", "a b": "1/4"})
NUMERALS, STOPS = geometric(1 - _RARE), stopping("n/3 + 1/4")
TALLIES = mixed(NUMERALS, table({2: "1/4", 0: "3/4"}))
ANYTHING = grammar("S a S 1/2, S b S 1/5, S c S 1/10, S 1/5")
PARITY = grammar("S a T 1/2, S b S 1/4, S 1/4, T a S 1/5, T b T 1/5, T 3/5")
HIDDEN = grammar("S a S 1/4, S a T 1/4, S b S 1/4, S 1/4, T a S 1/5, T b T 1/5, T 3/5")
LOOP = brief("S a T 2, S b U 1, S 1, T b S 1*, T 1, U a U 1")
GUESSING = brief("S a T 1, S a U 2, S b V 1, T a S 1*, T 1, U b V 1, V 1")
PATHS = brief("S a T 1, S a U 2, T a T 1*, T b U 1*, T 1, U a T 2*, U 1")
NESTED, OTHER_NESTED = brief("S a S b 1*, S 1, S b 2"), brief("T b 1, T a T b 1, T 3")
TREES, OTHER_TREES = brief("S S S 1*, S a 1, S b 2"), brief("S a 3, S b 1, S S S 1")
FORKED = brief("S a A 1, S a B 2, A C b 1, B C a 1, C a C b 1*, C b 1")
TWICE = brief("S A 1, S a 2, S b 1, A a 1, A a A b 1*")
COPY, COUNTED = program("n G 0; x=C^n x"), program("n G 1; m G 0; 'a'^n 'b'^m 'c'^n 'b'^m")
_RUNS = "n G 1; ('a' [1/3] | 'a' 'a' [2/3])^(n^2) ('a' [1/4] | ε [3/4])"
RUNS, OTHER_RUNS = program(_RUNS), program(_RUNS, 2)
MIRROR = program("n G 1; 'b' x=(C 'a'^n) y=(reverse(x) 'b') relabel(y, 'a' -> 'b', 'b' -> 'a')")
URN = rule("{'a': 1 + x.count('a'), 'b': 1/2, None: 1 + 3 * len(x)}")
FINITE = rule("{'a': len(x) < 2, 'b': 2 * (x == ('a',)), None: 1}")
FAILING = rule("{'a': len(x) < 2, 'b': len(x) < 2, None: 1 / (x != ('b', 'b'))}")
ENDLESS = rule("{'a': 2, 'b': not x, None: 'b' not in x}")
BRIEF_RULE = rule("{'a': R if x else 2, 'b': not x, None: 1 + len(x)}")

ENTROPIES: list[tuple[Saved, str | int]] = [
    *((model, 0) for model in (TABLE, NUMERALS, STOPS, LOOP, GUESSING, NESTED, COPY, COUNTED)),
    *((model, 0) for model in (MIRROR, mixed(TABLE, STOPS), FINITE, FAILING)),
    *((model, "2e-16") for model in (TALLIES, PATHS, TWICE, mixed(COPY, NESTED))),
    (TREES, "8e-8"),
    (RUNS, "4e-16"),
    (noisy(table({"": "1/4", "a": "1/4", "a b": "1/2"}), may_empty=False), 0),
    (noisy(table({"a": 1}), edit_tokens=["b"]), 0),
    (noisy(brief("S a S 1*, S 1"), strays=_RARE**3, stray_length=1), "1e-16"),
    (noisy(brief("S a S 1*, S a 1"), edits=_RARE), "2.4e-7"),
    # Unambiguous: LR(1), that from the right, and from the outside in.
    (brief("S S a T 1*, S T 1, T b 1, T c S c 1*"), 0),
    (brief("S A c c a 1, S B c c b 2, S S S c 1*, A a 1, B a 1"), 0),
    (brief("S a S a 1*, S b S b 2*, S B B 1, S a 1, B b 1"), 0),
    (brief("S a S a 1*, S a 1, S 2"), 0),
    # Ambiguous, though only just.
    (brief("S a S a 1*, S a a 1, S 2"), "1e-16"),
    (brief("S a S a 1*, S a a a 1, S a 2"), "1e-16"),
    (brief("S a S 1*, S a S b 2*, S 1"), "7e-7"),
    (brief("S A A b 1, S b S b 1*, A a 1, A 2"), "6e-16"),
    (brief("S N S N 1*, S N 1, S M 2, N a 1, N b 2, M a 2, M b 4, M c 1"), "1e-16"),
    # Programs whose means have a higher degree, or whose sentences hide their runs.
    (program("n G 1; for i to n ('a'^(i*n) 'b')"), 0),
    (program("n G 0; x=('a'^(n^2 + n)) 'b'^n x"), 0),
    (program("n G 1; m G 1; 'a'^(n + m) 'b'^(n*m)"), "5e-7"),
    (program("n G 0; m G 0; 'a'^n x=('a'^m) x"), "2e-15"),
    (program("x=(n G 0; 'a'^n) (m G 1; 'a'^(m*m)) x"), "5e-7"),
]
"""A brief model, and the width allowed to its entropy."""

PAIRS = [
    *product([TABLE, LOOP, NESTED], [ANYTHING, PARITY], [0], [0]),
    *product([TABLE, NESTED, NUMERALS, COPY, TREES, LOOP], [LOOP], [0], [0]),
    *product([TABLE, NESTED], [OTHER_NESTED, TREES, COPY], [0], [0]),
    *product([NUMERALS, STOPS], [geometric("1/3")], [0], [0]),
    (TABLE, noisy(NESTED), 0, 0),
    (GUESSING, PARITY, 0, 0),
    (FORKED, brief("S a D 1, S a E 3, D F a 1, E F b 1, F b 1, F a F b 1"), 0, 0),
    (FINITE, URN, 0, 0),
    *((BRIEF_RULE, model, "open", "open") for model in (None, URN)),
    (COPY, program("n G 0; x=C^n x", 2), 0, 0),
    (TALLIES, geometric("2/5"), 0, "1e-16"),
    (TREES, OTHER_TREES, "1e-16", "1e-16"),
    (TWICE, brief("S B 2, S a 1, S b 1, B a 1, B a B b 1"), "0.76", "0.062"),
    (TREES, PARITY, "1e-15", "1e-7"),
    (RUNS, OTHER_RUNS, "0.36", "0.36"),
    *product([PATHS, NESTED], [HIDDEN], ["2e-16"], ["2e-16"]),
    *product([COPY], [PARITY, noisy(TABLE, strays="1/3", stray_length=2)], ["7e-16"], ["7e-16"]),
    (mixed(COPY, NESTED), ANYTHING, "3e-16", "5e-16"),
    (NESTED, mixed(NESTED, COPY), "0.95", "0.95"),
    (NESTED, noisy(OTHER_NESTED), "0.34", "0.34"),
]
"""A brief source, a model, and the widths allowed to the cross-entropy and the divergence."""

_CRITICAL, GOLDEN = grammar("S a S S 1/2, S b 1/2"), brief("S a S S S 2, S b 1, S c 1")
_LEAKY, _ENDING = brief("S a S S 3, S b 1"), brief("S a S S 1, S b 3")
_RING = brief(",".join(f"A{n} A{(n + 1) % 101} A0 1, A{n} a 3" for n in range(101)))
KNOWN = [
    *product(["entropy", "mean_length"], [[_CRITICAL], [noisy(_CRITICAL)]], ["infinity"]),
    ("divergence", [_CRITICAL, _ENDING], "infinity"),
    ("divergence", [_LEAKY, _ENDING], "-1/3*log2(3)"),
    ("mean_length", [noisy(TABLE, strays="1/2", stray_length=3)], "83/36"),
    ("cross_entropy", [TABLE, Own(lambda x: Fraction(1, 4 << len(x)))], "43/12"),
    ("mean_length", [_RING], "3/2"),
    ("prefix_probability", [GOLDEN, "a"], "refused"),
    ("next_tokens", [NUMERALS], "refused"),
    # (3 + √5)/2; the sum of log2(m)/m over m = k(k + 1); and a sum over 2,004 sentences.
    ("entropy", [GOLDEN], "2.618033988749895", "1e-11"),
    ("entropy", [stopping("1/(n + 2)")], "2.952154333518076", "4e-3"),
    ("entropy", [noisy(table({"a " * 1000: 1}), edit_tokens=["b"])], "1.969228658557404", "3.22"),
]
"""A question, its arguments, the answer in closed form, and the width allowed."""

FORECASTS = [
    *((model, 0) for model in (TABLE, LOOP, PATHS, mixed(COPY, LOOP))),
    (noisy(TABLE, edit_tokens=["c"]), 0),
    (noisy(TABLE, may_empty=False, strays="1/3", stray_length=2), 0),
    *((noisy(model), "1e-13") for model in (LOOP, NESTED, COPY, MIRROR, mixed(RUNS, TREES))),
]
"""A brief model, perhaps under noise, and the width allowed to its chances."""

_LONG_FRACTIONS = brief("S S T 1*, S a 1, T T a 1*, T U 3, U b U 1*, U b 5")
SOLVED = NESTED, TREES, FORKED, COPY, MIRROR, HIDDEN, _LONG_FRACTIONS
"""Grammars and programs, whose prefixes the reference solves."""

RANKED = [
    brief("S a S 1, S a T 2, S b T 1, S 4, T a S 1, T b T 1, T 6"),
    brief("S a S b 1, S T T 2, T a 3, T b 3"),
    brief("S S S 1, S a 4, S b 4, S a b 1"),
    mixed(program("x=C^2 x"), brief("S a S 1, S b 3")),
    noisy(TABLE, edits="2/3", strays="1/20", stray_length=1),
    noisy(table({"a": 1}), edits="1/9", strays="2/3", stray_length=1),
]
"""Models whose likeliest sentences are close, or tied."""

_ODD, _EVEN = brief("S a S a 1*, S a 1"), brief("S a a S 1*, S a 1")
SAMENESS = [
    (TABLE, mixed(TABLE, TABLE), "same"),
    (TABLE, table({"": "1/6", "a": "1/3", "b a b": "1/2"}), "shortest"),
    (table({"a a": "1/3", "b b": "2/3"}), program("x=C x"), "same"),
    (table({"": 1}), COPY, "different"),
    (PARITY, HIDDEN, "shortest"),
    (LOOP, GUESSING, "shortest"),
    (NESTED, brief("T b 2, T 1, T a U b 1*, U a T b 1*, U b 2, U 1"), "same"),
    (_tangled("S a Q0 1, S a Q1 1"), _tangled("S a W 1"), "same"),
    (_tangled("S a Q0 1, S a Q1 1"), _tangled("S a W 1", 2), "shortest", 7),
    (NESTED, OTHER_NESTED, "different"),
    (NUMERALS, stopping(f"{1 - _RARE}"), "same"),
    (geometric("1/2"), stopping("1/2 + 0*n"), "listing", 1),
    (STOPS, stopping("n/3 + 1/4 + n*(n - 1)/9"), "probes", 0),
    (mixed(COPY, NUMERALS), mixed(NUMERALS, COPY, Fraction(2, 3)), "same"),
    (mixed(COPY, NESTED), mixed(NESTED, COPY), "different"),
    (noisy(PARITY), noisy(mixed(PARITY, PARITY)), "same"),
    (noisy(NESTED), noisy(NESTED, edits="1/5"), "different"),
    (noisy(_ODD), noisy(_EVEN), "listing"),
    (_ODD, _EVEN, "fingerprints"),
    (COPY, program("n G 0; x=C^n reverse(x)"), "different"),
    (*(program(f"n G 0; x='a'^n 'b' {y} 'c'^n") for y in ("x", "'a'^n")), "fingerprints"),
    (FAILING, rule("{'a': 1, 'b': 1, None: 1} if len(x) < 2 else {None: 'a' in x}"), "same"),
    (rule("{'a': R, None: 1} if len(x) % 2 else {'a': 1}"), _ODD, "fingerprints"),
    (rule("{'a': R, None: len(x) != 5} if len(x) % 2 else {'a': 1}"), _ODD, "different"),
    # These differ only past the length that is compared in full.
    (*(brief(f"S a S b 1*, S 1, S c c c c c c c {last} 1*") for last in "ab"), "probes"),
    (program("n G 0; x=C^n 'c'^(4*n) x"), program("n G 0; x=C^n 'c'^(4*n) reverse(x)"), "probes"),
]
"""Two models, and what `diff` must find, or how."""
