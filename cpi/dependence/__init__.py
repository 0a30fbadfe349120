"""Draws that depend on earlier ones: a test for that, and Markov chains as a model of it.

| Module | Job |
|---|---|
| `classes` | The rivals of the test of independence, and the counts that they need |
| `history` | Those that look far back, and the draws that they keep |
| `leads` | How far a rival is ahead, given its counts |
| `independence` | That test, on a stream |
| `order` | What a sample keeps of the order of its draws |
| `chain` | Markov chains over sentences, with their code |
| `fit` | The test of fit for chains |
| `choice` | The cheapest chain, and its certificate |
"""
