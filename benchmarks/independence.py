"""False alarms and power of the test of independence. Run: python -m benchmarks.independence

The power is the median of 5 seeds. "Prose" is 4 to 12 words from a Zipf distribution over 1,000.
The transcripts are the children's files of UD English CHILDES, in the order of their sentence ids.
They are samples of 721 to 5,347 utterances with next to no repeats, so they lack a full
transcript's echoes. A file spans many sessions, so a rejection may show the child's growth as well
as the conversation.

The test is asked at 16 draws and at each doubling. With the public data, it also reads transcripts.
"""

import lzma
import random
import re
from itertools import accumulate
from statistics import median_low

from benchmarks.public_data import SHARED
from cpi import IndependenceTest

SIZES = [2**power for power in range(4, 14)]
RUNS, NULL_RUNS = 5, 25
WORDS = [f"w{rank}" for rank in range(1000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, 1001)))


def coin(generator, size, heads=0.5):
    return generator.choices(["yes", "no"], [heads, 1 - heads], k=size)


def prose(generator, size, words=WORDS):
    """Sentences of 4 to 12 words from a Zipf distribution, which hardly ever repeat."""
    lengths = generator.choices(range(4, 13), k=size)
    return [tuple(generator.choices(words, cum_weights=ZIPF, k=length)) for length in lengths]


def sticky(source, chance, speakers=1):
    """Speakers in turn, each of whom repeats his last sentence with some chance."""

    def draws(generator, size):
        said = source(generator, size)
        for turn in range(speakers, size):
            if generator.random() < chance:
                said[turn] = said[turn - speakers]
        return said

    return draws


def topics(generator, size):
    """Every 50 sentences, the words are ranked anew."""
    parts = (prose(generator, 50, generator.sample(WORDS, 1000)) for _ in range(0, size, 50))
    return [sentence for part in parts for sentence in part][:size]


SOURCES = {
    "two sentences in turn": lambda _, size: ["how are you", "fine"] * (size // 2),
    "a coin that repeats its last side with chance 1/2": sticky(coin, 1 / 2),
    "the same with chance 1/10": sticky(coin, 1 / 10),
    "a coin that goes from 2/5 to 3/5 halfway": lambda g, size: (
        coin(g, size // 2, 0.4) + coin(g, size // 2, 0.6)
    ),
    "prose that repeats its last sentence with chance 1/10": sticky(prose, 1 / 10),
    "three such coins in turn, with chance 1/2": sticky(coin, 1 / 2, 3),
    "three speakers of prose in turn, with chance 1/2": sticky(prose, 1 / 2, 3),
    "a coin's tosses, pasted twice": lambda generator, size: coin(generator, size // 2) * 2,
    "prose, pasted twice": lambda generator, size: prose(generator, size // 2) * 2,
    "prose, sorted": lambda generator, size: sorted(prose(generator, size)),
    "prose with a new topic every 50 sentences": topics,
}


def first_rejected(draws_of_size):
    sizes = (size for size in SIZES if IndependenceTest(draws_of_size(size)).rejects())
    return next(sizes, float("inf"))


def ever_rejected(draws):
    test = IndependenceTest()
    batches = (draws[start:end] for start, end in zip([0, *SIZES], SIZES, strict=False))
    return any(test.update(batch) or test.rejects() for batch in batches)


def transcript(path):
    """The utterances of one child's sessions. The file is shuffled, but its ids keep the order."""
    text = lzma.decompress(path.read_bytes()).decode()
    found = re.findall(r"^# sent_id = (\d+).*?^# text = (.*?)$", text, re.MULTILINE | re.DOTALL)
    return [sentence for _, sentence in sorted(found, key=lambda pair: int(pair[0]))]


def main():
    for name, source in SOURCES.items():
        sizes = [
            first_rejected(lambda size, seed=seed, source=source: source(random.Random(seed), size))
            for seed in range(RUNS)
        ]
        print(f"{name}: first rejected at {median_low(sizes):,}, the median of {RUNS}")
    for source in coin, prose:
        alarms = sum(ever_rejected(source(random.Random(s), SIZES[-1])) for s in range(NULL_RUNS))
        print(f"independent {source.__name__}: {alarms} false alarms in {NULL_RUNS} runs")
    for path in sorted(SHARED.glob("data/ud-english-childes/*.xz")):
        draws = transcript(path)
        shuffled = random.Random(0).sample(draws, len(draws))
        verdicts = [
            "rejected" if IndependenceTest(x).rejects() else "passes" for x in (draws, shuffled)
        ]
        counts = f"{len(draws):,} utterances, {len(set(draws)):,} distinct"
        print(f"{path.name.split('_')[0]} ({counts}): {verdicts[0]}; shuffled, {verdicts[1]}")


if __name__ == "__main__":
    main()
