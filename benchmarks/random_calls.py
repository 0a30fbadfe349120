"""Seeded public calls into the core, by which audit_power.py tells what a mutant changes.

They share no case and no code with the audit, and do not know which results are right.
"""

import math
import pickle
from bisect import bisect_left
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice, product
from random import Random
from typing import Any

import cpi
import mdl
from cpi.files import model_from_json, model_to_json
from cpi.search import identify_chain
from mdl import Bits, Code, Interval, codes

Call = Callable[[], object]
Maker = Callable[[], Any]
"""Builds a model anew, so that each call runs the constructor too."""

TOKENS = ["a", "b", "c", "it's", "ü"]


class Inputs(Random):
    """Random arguments. Some are invalid, and the calls that they spoil are dropped."""

    def weights(self, size: int, least: int = 1) -> list[Fraction]:
        top = self.choice([3, 3, 12, 1000, 2**40, 2**70])
        shares = [self.randint(least, top) for _ in range(size - 1)] + [self.randint(1, top)]
        return [Fraction(share, sum(shares)) for share in shares]

    def chance(self) -> Fraction:
        return self.weights(2)[0]

    def row(self, keys: list[Any]) -> dict[Any, Fraction]:
        chosen = self.sample(keys, self.randint(1, min(4, len(keys))))
        return dict(zip(chosen, self.weights(len(chosen), least=0), strict=True))

    def moves(self, keys: list[Any]) -> dict[str, Any]:
        row = self.row([*keys, None]) if self.random() < 0.3 else self.row(keys)
        stop = row.pop(None, 0) if None in row or self.random() < 0.2 else None
        if stop is None:
            stop, row = Fraction(1, 3), {key: p * 2 / 3 for key, p in row.items()}
        return {"stop": stop, "next": row}

    def sentence(self) -> tuple[str, ...]:
        return tuple(self.choices(TOKENS[:3], k=self.randrange(6)))

    def expression(self, names: list[str], signs: str, depth: int) -> str:
        if not depth or self.random() < 0.25:
            return self.choice([*names, *names, "0", "1", "2", "3"])
        left, right = (self.expression(names, signs, depth - 1) for _ in range(2))
        return f"({left} {self.choice(signs)} {right})"

    def program(self, depth: int, counts: list[str], kept: list[str]) -> str:
        def inner(count: str = "", string: str = "") -> str:
            return self.program(
                depth - 1, counts + [count] * bool(count), kept + [string] * bool(string)
            )

        name, times = f"v{depth}", self.expression(counts, "++*^", self.randrange(2))
        match self.randrange(8) if depth else self.choice([0, 7]):
            case 1:
                return f"({inner()} {inner()})"
            case 2:
                options = (f"{inner()} [{p}]" for p in self.weights(self.randint(2, 3)))
                return f"({' | '.join(options)})"
            case 3:
                return f"({inner()})^{times}"
            case 4:
                return f"for {name} to {times} ({inner(count=name)})"
            case 5:
                draw = f"{name} ~ geometric({self.choice(['1/2', '3/5'])}) from {self.randrange(3)}"
                return f"({draw}; ({inner(count=name)})^{name} {inner(count=name)})"
            case 6:
                return f"({name}=({inner()}) {inner(string=name)} {name})"
            case 7 if kept:
                forms = ["{}", "reverse({})", "relabel({}, 'a' -> 'c', 'b' -> 'a')"]
                return self.choice(forms).format(self.choice(kept))
        return " ".join(map(repr, self.choices(TOKENS, k=self.choice([0, 1, 1, 1, 1, 2])))) or "ε"

    def grammar(self) -> str:
        names = ["S", "NP", "V/P", "X-1"][: self.randint(1, 4)]
        symbols, lines = [*names, "'a'", "'b'", '"it\'s"'], []
        for name in names:
            sizes = self.choices([0, 1, 1, 2, 2, 3, 5], k=self.randint(1, 3))
            bodies = [" ".join(self.choices(symbols, k=size)) for size in sizes] + ["'a'"]
            options = [f"{body} [{self.choice([1, 1, 2, 5, '0.5'])}]" for body in bodies]
            joiner = self.choice([" | ", "\n  | ", " \\\n | ", f" # a comment\n{name} -> "])
            lines.append(f"{name} -> {joiner.join(options)}")
        return "\n".join(lines + [f"%start {self.choice(names)}"] * (self.random() < 0.2))

    def model(self, family: int) -> Maker:
        states, tokens = list(range(self.randint(1, 4))), TOKENS[: self.randint(1, 3)]
        match family:
            case 0:
                entries = self.row(list({self.sentence(): 0 for _ in range(6)}))
                return partial(cpi.Table, entries=entries)
            case 1:
                return partial(cpi.Geometric, stop=self.choice([1, "0.01", "1/70", self.chance()]))
            case 2:
                parts = [(p, self.model(self.choice([0, 1, 3, 4, 8]))) for p in self.weights(2)]
                return lambda: cpi.Mixture(components=[(p, make()) for p, make in parts])
            case 3:
                chance = self.expression(["n"], "+-*//%^", 3)
                return partial(
                    cpi.StoppingProgram, chance=self.choice([chance, f"1/(2 - -{chance})"])
                )
            case 4:
                rows = [self.moves(list(product(tokens, states))) for _ in states]
                arcs = [[(*arc, p) for arc, p in row["next"].items()] for row in rows]
                listed = [{"stop": r["stop"], "arcs": a} for r, a in zip(rows, arcs, strict=True)]
                return partial(cpi.Automaton, states=listed)
            case 5:
                order = self.randint(1, 3)
                histories = (h for size in range(order) for h in product(tokens, repeat=size))
                contexts = [{"after": history, **self.moves(tokens)} for history in histories]
                return partial(cpi.NGram, order=order, contexts=contexts)
            case 6:
                hidden = [{"emit": self.row(TOKENS), **self.moves(states)} for _ in states]
                return partial(cpi.HiddenMarkov, start=self.moves(states), states=hidden)
            case 7:
                return partial(cpi.Program, text=self.program(self.randint(2, 4), [], []))
            case 9:
                clean = self.model(self.choice([0, 2, 4, 5, 6, 7, 7, 7, 8, 8]))
                noise = dict(zip(["edits", "strays"], self.weights(3, least=0), strict=False))
                for name in "edit_tokens", "stray_tokens":
                    noise[name] = self.sample(TOKENS, self.randrange(3))
                noise |= {"stray_length": self.randint(1, 5), "may_empty": self.random() < 0.5}
                return lambda: cpi.Noisy(model=clean(), **noise)
            case 10:  # Weights as a program prints them, or with long denominators.
                write = self.choice([lambda p: f"{float(p):.15g}", str])
                bodies = ["'a' S", "S 'b' S", "'a'", "'b' 'c'"]
                weights = sorted(self.weights(4))
                options = (f"{body} [{write(p)}]" for body, p in zip(bodies, weights, strict=True))
                return partial(cpi.Grammar.from_text, f"S -> {' | '.join(options)}")
            case 11:
                ends_in_b = "(p[-1:] == ('b',))"
                parts = ["n", "p.count('a')", ends_in_b, "sum(k for k in range(n))", "1/3"]
                a, b, end = (
                    f"abs({self.choice(parts)} {self.choice('+-*')} {self.choice(parts)})"
                    for _ in range(3)
                )
                lines = [
                    "def weights(p):\n    n = len(p)",
                    f"    if n {self.choice(['>', '>=', '=='])} {self.randint(2, 5)}:",
                    "        return {None: 1}",
                    f"    return {{'a': 1 + {a}, 'b': {b} if n % 2 else 1, None: {end}}}",
                ]
                return partial(cpi.NextTokenProgram, text="\n".join(lines))
        skeleton = self.random() < 0.1
        return partial(cpi.Grammar.from_text, self.grammar(), normalise=True, skeleton=skeleton)

    def bits(self) -> Maker:
        numbers = [2, 3, 6, 9, 15, 25, 2**150, 2**150 + 1, Fraction(2, 3), Fraction(5, 27)]
        terms = [
            (self.choice([1, 2, -1, Fraction(1, 2), 10**9]), self.choice(numbers))
            for _ in range(self.randrange(4))
        ]
        whole = self.choice([0, 0, 7, "-5/2"])
        return (
            Bits.infinity if self.random() < 0.08 else lambda: Bits.sum_of_logs(terms) + Bits(whole)
        )


def _can_be_sampled(model: cpi.Model) -> bool:
    """A model whose mass is unknown may never end a draw, and takes long to say so."""
    return model.mass() == 1


def _on_a_model(inputs: Inputs, make: Maker) -> Iterator[Call]:
    seed = inputs.randrange(1000)
    sentences = [inputs.sentence() for _ in range(8)] + [(str(n),) for n in (0, 1, 2, 5, 30)]

    def draws(count: int) -> list[cpi.Sentence]:
        return list(make().draws(count, seed)) if _can_be_sampled(make()) else []

    yield lambda: (str(make()), model_to_json(make()), getattr(make(), "to_dot", str)())
    yield lambda: make().mass()
    yield lambda: list(map(make().probability, sentences))
    yield lambda: draws(12)
    yield lambda: make().probabilities([x for x in draws(6) if len(x) < 25] + sentences)
    yield lambda: (bits := cpi.encode_model(make()), str(cpi.decode_model(bits)))
    yield lambda: len({make(), make().model_copy(), model_from_json(model_to_json(make()))})
    yield lambda: str(pickle.loads(pickle.dumps(make())))
    yield lambda: (repr(make()), make()._repr_html_(), [x in make() for x in sentences[:3]])
    yield lambda: cpi.symbol_bits(make(), 100 + seed)


def _on_noise(inputs: Inputs) -> Iterator[Call]:
    make, seed, (edits, strays, _) = inputs.model(9), inputs.randrange(1000), inputs.weights(3)

    def sample() -> cpi.Sample:
        return cpi.Sample(x for x in make().draws(30, seed) if len(x) < 9)

    yield lambda: make().errors(sample())
    yield lambda: make().with_rates(edits, strays, 2).probabilities(list(sample()))
    yield lambda: _certificate(cpi.MDLLearner(cpi.ModelClass([make()])).certify(sample()))


def _on_long_sentences(inputs: Inputs) -> Iterator[Call]:
    make = inputs.model(inputs.choice([4, 4, 5, 6]))
    unit = tuple(inputs.choices(TOKENS[:2], k=inputs.randint(1, 2)))
    yield lambda: list(map(hash, make().probabilities([unit * 310, ("a",) * 320 + unit])))
    nested = inputs.model(inputs.choice([7, 8, 10]))
    yield lambda: list(map(hash, nested().probabilities([unit * 12, ("a",) * 20])))


def _turn(rejects: Callable[[int], bool]) -> int:
    """The least number of bits at which a test passes, up to 255."""
    return bisect_left(range(255), True, key=lambda bits: not rejects(bits))


def _on_a_chain(inputs: Inputs) -> Iterator[Call]:
    turns = list({inputs.sentence(): 0 for _ in range(inputs.choice([2, 3, 5, 12]))})
    rows = {turn: inputs.row(turns) for turn in turns[inputs.random() < 0.2 :]}
    make, seed = partial(cpi.MarkovChain, rows=rows), inputs.randrange(1000)
    size, copied = inputs.choice([8, 60, 400, 400, 3000, 40_000]), inputs.choice([0, 0, 4])

    def run() -> list[cpi.Sentence]:
        draws = list(make().draws(size, seed))
        return draws + draws[: copied and size // copied]

    yield lambda: (str(make()), make().code(), make().stationary(), list(make().draws(9, seed)))
    yield lambda: make().data_bits(cpi.Sample(run()))
    yield lambda: _certificate(identify_chain(cpi.Sample(run())))
    yield lambda: _turn(cpi.IndependenceTest(run()).rejects)


def _on_bounds(inputs: Inputs) -> Iterator[Call]:
    family, draws = inputs.choice([0, 0, 2, 4, 5]), inputs.choice([200, 5000])
    makers = [inputs.model(family) for _ in range(3)]
    yield lambda: cpi.error_bound(makers[0](), [make() for make in makers[1:]], draws)
    yield lambda: cpi.necessary_draws(makers[0](), [make() for make in makers[1:]], "0.99")
    yield lambda: cpi.overgeneralisation_bound(makers[0]())
    yield lambda: cpi.expected_overgeneralisation(makers[0](), [makers[1]()], 3)
    ends = [sorted(inputs.chance() * inputs.randint(-1, 2) for _ in "12") for _ in "12"]
    ends[1][1] = inputs.choice([None, ends[1][1]])
    a, b = (partial(Interval, low=low, high=high) for low, high in ends)
    yield lambda: (str(a()), b().decimals(3), -a(), Fraction(1, 2) in b(), a().because("so").reason)
    yield from (lambda: a() < b(), lambda: a() >= 0, lambda: a() == b(), lambda: a() & b())


def _certificate(found: Any) -> object:
    """Its reason is a message, like that of an error."""
    return found.model_dump(mode="json", exclude={"reason"})


def _on_a_sample(inputs: Inputs) -> Iterator[Call]:
    family, seed = inputs.choice([0, 0, 1, 4, 5, 6, 7, 8]), inputs.randrange(1000)
    makers = [inputs.model(family) for _ in range(3)]
    size, code, bits = (
        inputs.choice([1, 6, 40, 300]),
        inputs.choice(list(Code)),
        inputs.randint(1, 12),
    )

    def sample() -> cpi.Sample:
        return cpi.Sample(x for x in makers[0]().draws(size, seed) if len(x) < 15)

    def models() -> list[cpi.Model]:
        own = [make() for make in makers]
        return [
            own[1],
            cpi.Mixture(components=list(zip(["1/2", "1/4", "1/4"], own, strict=True))),
            own[0],
        ]

    yield lambda: (sample(), sample().alphabet, sample().size)
    yield lambda: cpi.compare(models(), sample(), code).model_dump(mode="json")
    yield lambda: [cpi.fit_is_rejected(model, sample(), bits) for model in models()]
    for kind in cpi.MDLLearner, cpi.ThresholdLearner:
        yield lambda kind=kind: _certificate(kind(cpi.ModelClass(models())).certify(sample()))


def _on_dice(inputs: Inputs) -> Iterator[Call]:
    faces, reach = TOKENS[: inputs.randint(2, 3)], inputs.randint(0, 30)
    scale = inputs.choice([3, 20, 200, 5000])
    counts = {face: inputs.randint(0, scale) for face in faces}
    stream, dice = inputs.choices(faces, k=8), partial(cpi.rational_dice, faces)
    truth, *rivals = [(inputs.randint(1, 20), inputs.weights(3)) for _ in range(3)]
    draws, others = inputs.choice([0, 50, 2000]), inputs.choice([0, Fraction(1, 2**30)])
    extra = partial(cpi.Table, entries=dict(zip(faces, inputs.weights(len(faces)), strict=True)))

    def learners() -> list[cpi.Learner]:
        proposing = cpi.MDLLearner(dice(), [lambda sample: [extra()]], reach=reach)
        return [proposing, cpi.ThresholdLearner(dice(), reach=reach)]

    yield lambda: [_certificate(learner.certify(cpi.Sample(counts))) for learner in learners()]
    yield lambda: [list(learner.guesses(stream)) for learner in learners()]
    yield lambda: cpi.choose(dice().first(reach), cpi.Sample(counts))
    yield lambda: [cpi.fit_is_rejected(c.model, cpi.Sample(counts)) for c in dice().first(12)]
    yield lambda: cpi.error_bound(truth, rivals, draws, others=others)
    yield lambda: cpi.sufficient_draws(truth, rivals, "0.95", others=others)


def _on_an_adversary(stages: int, kind: type[cpi.Learner]) -> object:
    models = cpi.ModelClass(cpi.Geometric(stop=Fraction(1, k)) for k in range(1, 5))
    target = cpi.diagonal_adversary(kind(models), stages)
    chances = target.probabilities([(str(n),) for n in range(12)] + [("x",)])
    unbounded = cpi.UnboundedDiagonal(kind(models))
    hidden = [unbounded.probability((str(n),)) for n in range(14)], unbounded.stage(stages - 1)
    return target.bits, target.stages, target.mass(), chances, list(target.draws(4, 1)), hidden


def _on_numbers(inputs: Inputs) -> Iterator[Call]:
    a, b, p, code = inputs.bits(), inputs.bits(), inputs.chance(), inputs.choice(list(Code))
    c, d, n = (inputs.choice([0, 1, 2, 17, 10**6]) for _ in range(3))
    source, model = inputs.weights(4, least=0), inputs.weights(4, least=0)
    seen, written = (
        list(zip(model, [c, d, n, 1], strict=True)),
        inputs.choice(["1e-3", "0.50", "2 / 7"]),
    )
    yield lambda: (a() + b(), a() < b(), a() == b(), a() >= n, a() * p, a() / p, bool(a()))
    yield lambda: (a() - b(), n - a(), math.ceil(a()), math.floor(a()), a().as_fraction())
    yield lambda: (float(a()), a().to_sympy(), a().is_finite, len({a(), a() + 0}), f"{a():.3f}")
    yield lambda: (mdl.cheapest([a(), b(), n]), mdl.crossover(c, a(), d, b()))
    yield lambda: mdl.occurrences_needed(a(), b())
    yield lambda: [f(x) for f in (mdl.code_length, mdl.ideal_length) for x in (p, written)]
    yield lambda: (
        mdl.entropy(source),
        mdl.cross_entropy(source, model),
        mdl.divergence(source, model),
    )
    yield lambda: (
        mdl.data_bits(seen),
        mdl.data_bits(seen, code),
        mdl.two_part_cost(a(), seen, code),
    )
    yield lambda: (mdl.expected_rate(c, d), mdl.expected_rate(c, d, p))
    yield lambda: mdl.occurrences_to_retreat(p, Fraction(1, 2 + n))
    yield lambda: (mdl.saving(p), mdl.saving(p, code))
    yield lambda: (mdl.grammar_cost(c), mdl.grammar_cost(c, d, total_symbols=n, probability_bits=p))
    yield lambda: (mdl.occurrences_per_year(c, n), mdl.occurrences_per_year(c, n, d))
    yield lambda: (mdl.years_needed(n, p), mdl.learnability(p), mdl.entrenchment(p))
    yield lambda: (s := cpi.Source(n)).bits(c % 99) + s.below(d) + s.happens(p)


def _on_codes(inputs: Inputs) -> Iterator[Call]:
    chances, number = inputs.row(TOKENS), inputs.choice([1, 2, 9, 2**70])
    message = inputs.choices([x for x, p in chances.items() if p], k=inputs.randrange(9))
    weights, token = inputs.weights(inputs.randint(1, 6)), inputs.choice(TOKENS)

    def coded(build: Callable[..., codes.PrefixCode[str]]) -> object:
        code = build(chances)
        return dict(code.codewords), (bits := code.encode(message)), code.decode(bits, len(message))

    def streamed(method: str, value: object, *sizes: int) -> object:
        writer = codes.BitWriter()
        getattr(writer, method)(value, *sizes[: method == "index"])
        reader = codes.BitReader(writer.bits + "1")
        return writer.bits, getattr(reader, method)(*sizes), reader.remaining

    def arithmetic() -> object:
        bits = codes.arithmetic_encode(message, chances)
        return bits, codes.arithmetic_decode(bits, chances, len(message))

    yield from (partial(coded, codes.shannon_code), partial(coded, codes.huffman_code), arithmetic)
    yield from (partial(streamed, method, number) for method in ("gamma", "delta", "natural"))
    yield partial(streamed, "index", number // 2, number)
    yield partial(streamed, "text", token)
    yield partial(streamed, "distribution", weights, len(weights))


def random_calls(seed: int) -> list[Call]:
    """The calls. Each returns a value whose `repr` is its result, or raises `ValueError`."""
    inputs, calls = Inputs(seed), list[Call]()
    for family in [*range(12), 3, 7, 8, 8, 9] * 8:
        calls += _on_a_model(inputs, inputs.model(family))
    for section in [_on_a_sample, _on_dice, _on_codes, _on_numbers, _on_numbers] * 20:
        calls += section(inputs)
    for section in [_on_noise, _on_long_sentences, _on_a_chain, _on_bounds] * 12:
        calls += section(inputs)
    for stages in 2, 3:
        for kind in cpi.MDLLearner, cpi.ThresholdLearner:
            calls.append(partial(_on_an_adversary, stages, kind))
    for tokens in [], ["a"], ["b", "a"]:
        calls.append(lambda tokens=tokens: list(islice(cpi.all_models(tokens), 3)))
    return calls
