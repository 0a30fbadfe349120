"""The models of the formal languages agree with the samples that they are said to have drawn."""

from benchmarks.true_languages import true_model
from cpi.files import read_sample


def test_each_model_predicts_the_commonest_counts(shared):
    paths = list((shared / "data" / "formal-languages").glob("*/*-100000.txt"))
    assert len(paths) == 24
    for path in paths:
        sample = read_sample(path, chars=True, counts=True)
        model = true_model(path.name.split("-")[0])
        for sentence in list(sample)[:20]:
            expected = sample.size * model.probability(sentence)
            assert (sample[sentence] - expected) ** 2 < 25 * expected, path.name
