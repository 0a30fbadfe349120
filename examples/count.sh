# Count the verbs of both worked examples in the four public corpora. Run it from the project's root.
limitlearn parse data/oanc --out parsed/oanc
limitlearn parse data/gutenberg --encoding latin-1 --out parsed/gutenberg
limitlearn count data/ud-english-ewt data/ud-english-childes parsed --construction examples/intransitives/verbs --out intransitives.csv
limitlearn count data/ud-english-ewt data/ud-english-childes parsed --construction examples/dais/verbs --out datives.csv
