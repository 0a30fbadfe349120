# Do the ratings follow each verb's corpus frequencies? Run it from the project's root.
awk -F, 'NR == 1 {print "verb,log_ratio"} NR > 1 && $2 > 0 && $3 > 0 {print $1 "," log($3 / $2)}' data/lcod/gold_structural_preferences.csv > lcod.csv
limitlearn judgments data/dais/ratings.csv.xz --predictions lcod.csv --item-column verb --rating-column double_object_preference --scale 0 100 --skip-unpredicted
