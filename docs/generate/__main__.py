"""Rewrite the generated pages that are kept in the repository: ``python -m docs.generate``."""

from docs.generate.commands import commands_page
from docs.generate.data import data_page
from docs.generate.families import families_page
from docs.generate.keys import keys_page
from docs.generate.layers import layers_page
from docs.generate.limits import ROOT, limits_page
from docs.generate.passages import passages_page
from docs.generate.shipped import shipped_page
from docs.generate.suite import suite_page
from proofs.claims_table import claims_table

GENERATED = {
    "claims.md": claims_table,
    "commands.md": commands_page,
    "limits.md": limits_page,
    "shipped.md": shipped_page,
    "data.md": data_page,
    "passages.md": passages_page,
    "families.md": families_page,
    "keys.md": keys_page,
    "layers.md": layers_page,
    "suite.md": suite_page,
}

if __name__ == "__main__":
    for name, page in GENERATED.items():
        (ROOT / "docs" / name).write_text(page(), "utf-8")
