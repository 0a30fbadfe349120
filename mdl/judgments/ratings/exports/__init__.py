"""The files that experiment software saves, as plain tables.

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
