"""The files that experiment software saves, as plain tables.

PsychoPy's ratings are in the one column that ends in `.response` or `.rating`, or in
`--rating-column`. PCIbex's are the `Value` of each Scale's Choice: take others with
`--only PennElementType=Key`, or one of two scales with `--only PennElementName=NAME`. jsPsych's, in
CSV or JSON, are in `response`: take one of two trials with `--only question=NAME`. On a page of
questions, give `--rating-column Q1`, or name them after the items and pass `--wide`.

PsychoPy is known by a column `psychopyVersion`, `thisN` or `trials.thisN`, and jsPsych by
`trial_type`. PCIbex is known by its comments, even after a spreadsheet saved the file. These log
instructions too, so their rows with no construction are left out with a warning. Unless a
`participant` is logged, each PCIbex submission is a person, as is each list in jsPsych's JSON,
where messages give a trial's number.

jsPsych's Likert answers and buttons count from 0, which is the lowest point of `--scale`. Buttons
that fit the scale only as they stand are taken to be recoded already, and `--label` names the
numbers as the file has them. A PCIbex slider counts from 0 too. It is known by its comment,
`slider` or a duration, or by a 0 that fits the scale only so.

Google Forms is known by `Timestamp`, and a grid's `Question [give]` rates *give*. Qualtrics is
known by `ResponseId`, `StartDate`, `DistributionChannel` or `Response Type`. Its column is an item
by its name or by that file's question for it, and a matrix's `Question - give` rates *give*.
Previews, tests and spam are left out with a warning, unless `--only` chooses by `Status`.
Unfinished responses are kept, with a warning.
"""
