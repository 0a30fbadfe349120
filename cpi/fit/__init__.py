"""The test of fit, which may be consulted as often as a sample grows.

A **rival** is another way to predict the sample, fixed before any draw. Its **lead** is its
probability of the sample divided by the model's. If the draws are independent and the model is
true, Ville's inequality says that a lead ever reaches c with chance at most 1/c. So each rival gets
a share of the chance of a false alarm, and the model is rejected once some lead, times its rival's
share, reaches 2^bits. A rival may even be picked after looking at the sample, provided that every
rival that could have been picked had a share.

| Module | Its rivals learn | They catch |
|---|---|---|
| `sentences` | how often each sentence comes up | any fault, once sentences repeat |
| `lengths` | how often each length comes up | wrong lengths, however good the model is otherwise |
| `contexts` | each token from a short context | a model that misses plain local structure |
| `neighbours` | which of two near sentences is commoner | wrong repeats and local dependencies |

`verdict` shares out the chance and decides. `alphabet` and `cpi.urns` hold what the rivals have in
common. `power` measures how much of the sample was tested, and `memorising` finds models that pass
only because they have stored the sample.
"""
