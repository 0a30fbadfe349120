"""Seeded generators of random targets: tables, n-grams, automata, HMMs and programs.

A draw is repeated only if it is no model, has mass below 1, or has very long sentences.
"""

import random
from fractions import Fraction
from itertools import product
from string import ascii_lowercase, digits

from cpi import Automaton, HiddenMarkov, NGram, Program, Table

LONGEST_MEAN = 20
LARGEST_DENOMINATOR = 6


def weights(rng, size, largest=LARGEST_DENOMINATOR):
    """Positive fractions that sum to 1, over a denominator up to `largest` where possible."""
    total = rng.randint(size, max(size, largest))
    cuts = sorted(rng.sample(range(1, total), size - 1))
    return [Fraction(b - a, total) for a, b in zip([0, *cuts], [*cuts, total], strict=True)]


def alphabet(rng, least=2, most=4):
    return rng.sample(ascii_lowercase + digits, rng.randint(least, most))


def row(rng, keys, most):
    """(chance of stopping, {key: chance}) over a random few of the keys."""
    chosen = rng.sample(keys, rng.randint(1, min(most, len(keys))))
    stops = rng.random() < 0.5
    shares = weights(rng, len(chosen) + stops)
    return shares[-1] if stops else 0, dict(zip(chosen, shares, strict=False))


def usable(make):
    """A generator from a seed that repeats `make` until its model is usable."""

    def generate(seed):
        rng = random.Random(f"{make.__name__} {seed}")
        while True:
            try:
                model = make(rng)
                if model and sum(map(len, model.draws(200, 0))) <= 200 * LONGEST_MEAN:
                    return model
            except ValueError:
                pass

    return generate


def all_reached(targets):
    reached = [0]
    for state in reached:
        reached += set(targets[state]) - set(reached)
    return len(reached) == len(targets)


@usable
def random_table(rng):
    tokens = alphabet(rng)
    sentences = {tuple(rng.choices(tokens, k=rng.randint(0, 6))) for _ in range(rng.randint(2, 12))}
    shares = [rng.randint(1, 4) for _ in sentences]
    pairs = zip(sorted(sentences), shares, strict=True)
    return Table(entries={sentence: Fraction(share, sum(shares)) for sentence, share in pairs})


@usable
def random_ngram(rng):
    tokens, order = alphabet(rng, 2, 3), rng.randint(1, 3)
    contexts = []
    for after in (c for size in range(order) for c in product(tokens, repeat=size)):
        stop, following = row(rng, tokens, 3)
        contexts.append({"after": after, "stop": stop, "next": following})
    return NGram(order=order, contexts=contexts)


def automaton(rng, size, deterministic):
    tokens = alphabet(rng)
    while True:
        states = []
        for _ in range(size):
            arcs = [(token, rng.randrange(size)) for token in tokens]
            stop, chosen = row(
                rng, arcs if deterministic else list(product(tokens, range(size))), 3
            )
            states.append({"stop": stop, "arcs": [(*arc, p) for arc, p in chosen.items()]})
        if all_reached([[arc[1] for arc in state["arcs"]] for state in states]):
            return Automaton(states=states)


@usable
def random_automaton(rng):
    """Deterministic, with 1 to 6 states, all reachable."""
    return automaton(rng, rng.randint(1, 6), deterministic=True)


@usable
def random_nondeterministic(rng):
    """With 2 to 6 states, all reachable, and at least one that has two arcs for a token."""
    model = automaton(rng, rng.randint(2, 6), deterministic=False)
    return any(len({arc[0] for arc in s.arcs}) < len(s.arcs) for s in model.states) and model


@usable
def random_hmm(rng):
    """With 2 or 3 states, each of which emits up to 3 tokens."""
    tokens, size = alphabet(rng), rng.randint(2, 3)
    rows = [row(rng, range(size), 2) for _ in range(size + 1)]
    states = []
    for stop, following in rows[1:]:
        emitted = rng.sample(tokens, rng.randint(1, min(3, len(tokens))))
        emit = dict(zip(emitted, weights(rng, len(emitted)), strict=True))
        states.append({"stop": stop, "next": following, "emit": emit})
    reached = all_reached([[state + 1 for state in following] for _, following in rows])
    return reached and HiddenMarkov(start={"stop": rows[0][0], "next": rows[0][1]}, states=states)


def random_count(rng, names):
    a, b, k = rng.choice(names), rng.choice(names), rng.randint(2, 3)
    forms = [f"({k}*{a})", f"({a} + {b})", f"({a} + {k - 1})", f"({a}*{b})", f"({k}*{a} + {b})"]
    return a if rng.random() < 0.55 else rng.choice(forms)


def random_branch(rng, tokens):
    names = ["n", "m"][: rng.randint(1, 2)]
    draws = [f"{n} ~ geometric({weights(rng, 2)[0]}) from {rng.choice([0, 1, 1])};" for n in names]
    items, kept = [], None
    for _ in range(rng.randint(2, 4)):
        word = " ".join(map(repr, rng.choices(tokens, k=rng.choice([1, 1, 1, 2]))))
        kind = rng.random()
        if kept and kind < 0.6:
            shuffled = zip(kept, rng.sample(tokens, len(kept)), strict=True)
            pairs = ", ".join(f"{old!r} -> {new!r}" for old, new in shuffled)
            items.append(rng.choice(["x", "reverse(x)", f"relabel(x, {pairs})"]))
        elif not kept and kind < 0.25:
            kept = rng.sample(tokens, rng.randint(2, min(3, len(tokens))))
            options = zip(kept, weights(rng, len(kept)), strict=True)
            items.append(
                f"x=({' | '.join(f'{t!r} [{p}]' for t, p in options)})^{rng.choice(names)}"
            )
        else:
            items.append(word if kind > 0.85 else f"({word})^{random_count(rng, names)}")
    return " ".join(draws + items)


@usable
def random_program(rng):
    """One or two branches of 2 to 4 items, with up to two counts and one kept string each."""
    tokens = alphabet(rng, 2, 5)
    if rng.random() < 0.8:
        return Program(text=random_branch(rng, tokens))
    return Program(text=" | ".join(f"{random_branch(rng, tokens)} [{p}]" for p in weights(rng, 2)))
