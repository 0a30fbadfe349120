# The same test on the saved counts of all four corpora. Run it from the project's root.
limitlearn learnability --counts examples/dais/counts.csv --predictions predictions.csv
limitlearn judgments data/dais/ratings.csv.xz --predictions predictions.csv \
    --item-column verb --rating-column double_object_preference --scale 0 100 \
    --only class=non-alternating --same-items --seed 1 \
    --predictor learnability --predictor entrenchment --predictor verb_frequency
