"""Exact scoring of 40 words under grammars that NLTK induces from the English Web Treebank.

Run `python -m benchmarks.treebank [tags|words] [flat|binary]`. A word with dependents heads a
phrase named after its tag. Binary rules are NLTK's Chomsky normal form, remembering one sibling.
"""

import lzma
import sys
import time
from collections import Counter, defaultdict
from math import prod

from nltk import Tree

from benchmarks.public_data import dataset
from cpi import Grammar, surprisals

LENGTH = 40


def trees(words):
    """A phrase-structure tree for each dependency tree. Crossing dependents move to their head."""
    for path in sorted(dataset("ud-english-ewt").glob("*.conllu.xz")):
        for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
            dependents = defaultdict(list)
            for row in (line.split("\t") for line in block.split("\n")):
                if row[0].isdigit():
                    dependents[int(row[6])].append((int(row[0]), row[3], row[1]))
            yield Tree("S", [phrase(*dependents[0][0], dependents, words)])


def phrase(place, tag, word, dependents, words):
    """The tree under one word."""
    parts = {each[0]: phrase(*each, dependents, words) for each in dependents[place]}
    parts[place] = Tree(tag, [word if words else tag.lower()])
    return Tree(tag + "P", [parts[i] for i in sorted(parts)]) if len(parts) > 1 else parts[place]


def induced(words, binary):
    """NLTK's productions with their counts, as text, and the first sentence of `LENGTH` words."""
    counts, sentences = Counter(), []
    for tree in trees(words):
        if binary:
            tree.chomsky_normal_form(horzMarkov=1, childChar="^")
        counts.update(map(str, tree.productions()))
        sentences.append(tree.leaves())
    text = "\n".join(f"{production} [{count}]" for production, count in counts.items())
    return text, next(sentence for sentence in sentences if len(sentence) == LENGTH)


def timed(label, action):
    """The action's result, after printing its CPU time."""
    began = time.process_time()
    result = action()
    print(f"{label:<20}{time.process_time() - began:6.1f} s", flush=True)
    return result


def main(terminals="tags", shape="flat"):
    """Exits with 1 if the tokens' probabilities do not multiply to the sentence's."""
    text, sentence = induced(terminals == "words", shape == "binary")
    grammar = timed("read", lambda: Grammar.from_text(text, normalise=True))
    mass = timed("mass", grammar.mass)
    timed("tables", lambda: grammar.probability(sentence[:1]))
    probability = timed("probability", lambda: grammar.probability(sentence))
    scored = timed("all prefixes", lambda: surprisals(grammar, sentence))
    print(f"{len(grammar.rules):,} rules, mass {mass}")
    print(f"{probability.denominator.bit_length():,} bits in the probability's denominator")
    return not 0 < probability == prod(each.probability for each in scored)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
