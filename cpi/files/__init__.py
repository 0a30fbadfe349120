"""Model and sample files. Nothing in the verified core imports this."""

from cpi.files.arpa import model_from_arpa
from cpi.files.model_json import model_from_json, model_to_json
from cpi.files.models import export_model, load_model, save_model
from cpi.files.nltk import model_to_nltk
from cpi.files.openfst import model_from_openfst, model_to_openfst
from cpi.files.samples import read_sample, read_sentences

__all__ = [
    "export_model",
    "load_model",
    "model_from_arpa",
    "model_from_json",
    "model_from_openfst",
    "model_to_json",
    "model_to_nltk",
    "model_to_openfst",
    "read_sample",
    "read_sentences",
    "save_model",
]
