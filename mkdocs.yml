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
  - Tour: index.md
  - Games:
      - games/pigpen.md
      - games/ox-layers.md
      - games/tictactoe.md
  - Guides:
      - guides/bot.md
      - guides/new-game.md
      - guides/application.md
      - guides/learning.md
      - guides/puzzle.md
  - Tools:
      - search.md
      - tournaments.md
      - records.md
      - lexicons.md
      - frameworks.md
      - command-line.md
  - API reference:
      - reference/core.md
      - reference/games.md
      - reference/tools.md
  - Project:
      - performance.md
      - contributing.md

extra_css: [style.css]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            docstring_section_style: list
