# `make docs` builds the manual in build/site. It loads nothing from a network.
site_name: limitlearn
site_dir: build/site
use_directory_urls: false
exclude_docs: /generate/
hooks: [docs/generate/hooks.py]
extra_css: [site.css]
theme:
  name: readthedocs
  highlightjs: false # It would come from a CDN.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
  - toc: { permalink: true }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: null
            extensions: [docs/generate/api.py]
            filters: ["!^_", "!^model_config$"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
nav:
  - Overview: index.md
  - Tutorials:
      - tutorial-audit.md
      - tutorial-import.md
      - tutorial-identify.md
      - tutorial-corpus.md
  - The paper and its proofs: [audit.md, paper.md, open-questions.md, trust.md, verification.md]
  - Models:
      [exact-bits.md, models.md, programs.md, grammars.md, files.md, calculus.md, identification.md,
       benchmarks.md]
  - Check your own code: checking.md
  - Corpora and ratings:
      [learnability.md, corpora.md, constructions.md, experiment.md, going-to.md, worked-examples.md]
  - Development: [contributing.md, architecture.md, changelog.md]
  - Reference: # The hooks add the pages made from docstrings.
      [commands.md, limits.md, claims.md, passages.md, families.md, keys.md, shipped.md, data.md,
       layers.md, suite.md]
