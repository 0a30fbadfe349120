"""Draws that depend on earlier ones: a test for that, and Markov chains as a model of it.

| Module | Job |
|---|---|
| `classes` | The rivals of the test of independence, and the counts that they need |
| `independence` | That test, on a stream |
| `order` | What a sample keeps of the order of its draws |
| `chain` | Markov chains over sentences, with their code |
| `choice` | The cheapest chain, and its test of fit |
"""
