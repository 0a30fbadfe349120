"""Draws that depend on earlier ones: a test for that, and Markov chains as a model of it.

| Module | Job |
|---|---|
| `independence` | The test of independence on a stream, by the rivals of `cpi.order` |
| `chain` | Markov chains over sentences, with their code |
| `fit` | The test of fit for chains |
| `choice` | The cheapest chain, and its certificate |
"""
