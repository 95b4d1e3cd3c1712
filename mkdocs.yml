site_name: pencilgames
site_description: Rules, bots and tournaments for Pigpen tic-tac-toe and O-X Layers

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs, navigation.tabs.sticky]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light }

nav:
  - Import it:
      - index.md
      - The games:
          - games/pigpen.md
          - games/ox-layers.md
          - games/tictactoe.md
      - guides/application.md
      - guides/new-game.md
      - records.md
      - lexicons.md
      - guides/puzzle.md
  - API reference:
      - reference/index.md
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
      - adapters.arrays: reference/arrays.md
      - adapters.pettingzoo: reference/pettingzoo.md
      - adapters.openspiel: reference/openspiel.md
      - cli: reference/cli.md
      - commands.md
  - Write a bot:
      - guides/bot.md
      - search.md
      - measuring.md
      - tournaments.md
      - guides/learning.md
      - engines.md
      - solved.md
  - Play:
      - playground/index.md
      - command-line.md
  - Project:
      - performance.md
      - contributing.md

exclude_docs: |
  /playground/node_modules/
  /playground/*.json
  /playground/editor.js
  /examples/

hooks: [scripts/addresses.py, scripts/command_reference.py]

extra_css: [style.css]
extra_javascript: [copy.js, { path: search.js, type: module }]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - attr_list
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.snippets: { check_paths: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search:
      separator: '[\s\-,:=\[\]()"`/]+|\.(?!\d)'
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
