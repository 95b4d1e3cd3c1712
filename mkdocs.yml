site_name: pencilgames
site_description: Rules, bots and tournaments for Pigpen tic-tac-toe and O-X Layers

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light }

nav:
  - Home: index.md
  - Games:
      - games/pigpen.md
      - games/ox-layers.md
      - games/tictactoe.md
      - playground/index.md
  - Bots:
      - guides/bot.md
      - search.md
      - measuring.md
      - solved.md
      - tournaments.md
      - class.md
      - engines.md
  - More guides:
      - guides/puzzle.md
      - guides/new-game.md
      - guides/application.md
      - guides/learning.md
  - Tools:
      - records.md
      - lexicons.md
      - frameworks.md
      - command-line.md
  - API reference:
      - pencilgames: reference/pencilgames.md
      - pigpen: reference/pigpen.md
      - ox_layers: reference/ox_layers.md
      - tictactoe: reference/tictactoe.md
      - bots: reference/bots.md
      - solver: reference/solver.md
      - analysis: reference/analysis.md
      - arena: reference/arena.md
      - records: reference/records.md
      - drawing: reference/drawing.md
      - puzzles: reference/puzzles.md
      - testing: reference/testing.md
      - extras: reference/extras.md
      - lines: reference/lines.md
      - adapters.pettingzoo: reference/pettingzoo.md
      - adapters.openspiel: reference/openspiel.md
      - cli: reference/cli.md
  - Project:
      - performance.md
      - contributing.md

exclude_docs: |
  /playground/node_modules/
  /playground/*.json
  /examples/

extra_css: [style.css]
extra_javascript: [copy.js]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.snippets: { check_paths: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [scripts/reference_extension.py]
            filters: ["!^_", "^__(call|or|sub)__$"]
            heading_level: 1
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true
            docstring_section_style: list
