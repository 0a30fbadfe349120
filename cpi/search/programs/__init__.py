"""Proposing programs by simulated annealing.

A run edits a program at random, and keeps the edits that make a few draws cheaper. A program that
stops short of a sentence's end leaves the rest to a unigram model, so it can grow from left to
right. The results are pooled, and the best choices among them are fitted to the whole sample.

The constants in these modules were set by trial on small formal languages. Doubling or halving
those that were varied changed little. `benchmarks.ablation` measures each kind of run and edit.
"""
