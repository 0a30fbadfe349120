"""Proposing context-free grammars, by way of drafts with float weights.

1. Tokens whose neighbours do not differ significantly become one terminal (`lexicon`).
2. The commonest sentences, the shortest and a random few are kept whole (`histogram`).
3. A draft starts as one sentence, takes on rules for those that it lacks, and merges, folds and
   factors them (`restarts`).
4. The best drafts also have a nonterminal split, a phrase attached elsewhere or a rule dropped, and
   are refitted by Fisher scoring (`best_first`). Among many classes, there is also `relearning`.
5. A good draft is checked on most of the sample, and sentences that it misses join the histogram.
   Its weights are then rounded (`finalists`). One that does not fit gets a smaller share of effort.
6. Other forms of the same distribution are tried, for simpler fractions, until a much better
   draft comes (`refolding`).
"""
