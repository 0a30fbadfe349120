"""The worked example runs, and its cached and batched reading of the prompt is a plain reading."""

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("transformers", minversion="5.27")

from examples import language_model as example  # noqa: E402


def test_the_example_reports_what_the_network_says(capsys):
    model = example.report(3, draws=4, steps=50)
    assert capsys.readouterr().out.count("95% interval") == 3
    tokenizer = example.AutoTokenizer.from_pretrained(example.NAME)
    prompt = "".join(f"\n {' '.join(x)}" for x in example.TARGET.draws(3, seed=0))
    prefixes = [("cats",), ("the", "the", "dog"), ()]
    for prefix, weights in zip(prefixes, model.batch_weights(prefixes), strict=True):
        text = f"{tokenizer.bos_token}{prompt}\n" + "".join(f" {word}" for word in prefix)
        chances = model.network(torch.tensor([tokenizer.encode(text)])).logits[0, -1].softmax(-1)
        expected = chances[tokenizer.encode(" runs\n")].tolist()
        assert [weights["runs"], weights[None]] == pytest.approx(expected, rel=1e-3)
        assert sum(weights.values()) == pytest.approx(1)
