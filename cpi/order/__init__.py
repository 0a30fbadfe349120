"""What a sample keeps of the order of its draws. Nothing here knows of samples or of models.

The draws themselves are not kept, so the evidence against their independence is counted as they
pass. That is why this folder lies beneath `cpi.sample`.

| Module | Job |
|---|---|
| `counter` | Numbers the sentences, and counts their draws |
| `record` | The counts of their classes and of their transitions |
| `classes` | The rivals of the test of independence, and the counts that they need |
| `history` | Those that look far back, and the draws that they keep |
| `leads` | How far a rival is ahead, given its counts |
"""
