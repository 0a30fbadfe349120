# The planned test, on counts from the two treebanks. Run it from the project's root.
limitlearn count data/ud-english-ewt data/ud-english-childes --construction examples/dais/verbs --out dais-counts.csv
limitlearn learnability --counts dais-counts.csv --predictions predictions.csv
limitlearn judgments data/dais/ratings.csv.xz --predictions predictions.csv \
    --item-column verb --rating-column double_object_preference --scale 0 100 \
    --only class=non-alternating --predictor learnability --predictor entrenchment \
    --seed 1 --plot dais.png
