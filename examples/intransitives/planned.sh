# The planned test, on the saved counts. Run it from the project's root.
limitlearn learnability --counts examples/intransitives/counts.csv --predictions predictions.csv
limitlearn judgments data/mega-acceptability/ratings.tsv.xz --predictions predictions.csv \
    --construction-column verb --role-column frame --role "a=NP Ved NP" --role "b=NP Ved" \
    --rating-column response --scale 1 7 --high-is-acceptable --z-scores \
    --only nativeenglish=True --exclude constant --exclude reversed \
    --predictor learnability --predictor entrenchment --predictor verb_frequency \
    --skip-unpredicted --same-items --resamples 0 --seed 1 \
    --plot scatter.png --scores scores.csv --trials trials.csv
