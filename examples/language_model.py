"""Score distilgpt2, prompted with sentences of a toy language, against that language and MDL.

Run `python examples/language_model.py` after `pip install torch "transformers>=5.27"`. The grammar
is model-written. Each word, with a space before it, is one token of GPT-2, and a newline ends a
sentence. The mass of all other tokens is either pooled as one impossible token, which changes no
loss, or dropped, which scores the model as if its output were held to the target's words.
"""

import copy
from statistics import fmean

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import cpi
from cpi.search import identify

NAME = "distilbert/distilgpt2"
TARGET = cpi.Grammar.from_text("""
    S -> 'the' One Near 'runs' [1/2] | 'the' Many Near 'run' [1/2]
    Near -> 'near' 'the' One Near [1/8] | 'near' 'the' Many Near [1/8] | [3/4]
    One -> 'dog' [2/3] | 'cat' [1/3]
    Many -> 'dogs' [2/3] | 'cats' [1/3]
""")
WORDS = [*sorted(TARGET.vocabulary()), None]


class Prompted(cpi.NextTokenDistribution):
    """The next line of a prompt that has one example on each line."""

    def __init__(self, examples):
        tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.network = AutoModelForCausalLM.from_pretrained(NAME).requires_grad_(False)
        self.ids, self.known = {}, {}
        for word in WORDS:
            [self.ids[word]] = tokenizer.encode(f" {word}" if word else "\n")
        # The prompt is read once. Its last newline is held back, to begin every prefix.
        prompt = [tokenizer.bos_token_id, *(self.ids[t] for x in examples for t in (None, *x))]
        self.past = self.network.base_model(torch.tensor([prompt])).cache

    def weights(self, prefix):
        return self.batch_weights([prefix])[0]

    def batch_weights(self, prefixes):
        # Rounding can depend on the batch, so the first answer for a prefix is the one that stands.
        if new := [prefix for prefix in prefixes if prefix not in self.known]:
            rows = [torch.tensor([self.ids[t] for t in (None, *prefix)]) for prefix in new]
            past = copy.deepcopy(self.past)
            past.batch_repeat_interleave(len(new))
            padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
            states = self.network.base_model(padded, cache=past).last_hidden_state
            logits = self.network.lm_head(states[range(len(new)), list(map(len, new))])
            for prefix, chances in zip(new, logits.double().softmax(-1), strict=True):
                words = dict(zip(WORDS, chances[list(self.ids.values())].tolist(), strict=True))
                self.known[prefix] = {**words, "<other>": 1 - sum(words.values())}
        return [self.known[prefix] for prefix in prefixes]


class HeldToWords(cpi.NextTokenDistribution):
    """The same model, with the other tokens' mass shared out in proportion."""

    def __init__(self, model):
        self.model = model

    def weights(self, prefix):
        return self.batch_weights([prefix])[0]

    def batch_weights(self, prefixes):
        return [{**weights, "<other>": 0} for weights in self.model.batch_weights(prefixes)]


def report(size, draws=100, steps=1000):
    """Train on so many examples, and print each learner's divergence from the target."""
    examples = list(TARGET.draws(size, seed=0))
    model = Prompted(examples)
    found = identify(cpi.Sample(examples), steps=steps).model
    print(f"{size} examples")
    for name, q in ("distilgpt2", model), ("held to the words", HeldToWords(model)):
        print(f"  {name}: {cpi.estimate_divergence(TARGET, q, draws=draws, seed=1)}")
    print(f"  MDL ({found.family}): {cpi.estimate_divergence(TARGET, found, draws=draws, seed=1)}")
    unseen = list(TARGET.draws(draws, seed=1))
    losses = [each for row in cpi.token_losses(TARGET, model, unseen) for each in row]
    impossible = fmean(each.impossible for each in losses)
    print(f"  distilgpt2's mean chance of an impossible token: {impossible:.3f}")
    print(f"  new draws that MDL forbids: {sum(x not in found for x in unseen)} of {draws}")
    return model


def main():
    for size in 10, 100:
        model = report(size)
    print("token   bits  target  impossible")
    for each in cpi.token_losses(TARGET, model, ["the dog near the cats runs"])[0]:
        row = f"{each.bits:6.2f}{each.target_bits:8.2f}{float(each.impossible):12.3f}"
        print(f"{each.token or 'end':6}{row}")


if __name__ == "__main__":
    main()
