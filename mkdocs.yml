# The manual as a site. `./check` builds it into site/; `.venv/bin/mkdocs serve` shows it as you write.
site_name: littlegames
site_description: Two card games to play and study
use_directory_urls: false  # so that site/index.html also opens straight from the disk
strict: true
validation:  # With `strict`, each of these warnings fails the build.
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
hooks: [scripts/manual_pages.py]
watch: [README.md, CHANGELOG.md, CONTRIBUTING.md, src]

theme:
  name: material
  font: false  # The theme's fonts would be fetched from another host.
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: deep purple}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: deep purple}
extra_css: [manual.css]

markdown_extensions:
  - toc: {permalink: true, toc_depth: 3}
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            heading_level: 3
            members: false  # docs/api.md lists the members that programs may rely on.
            merge_init_into_class: true
            docstring_options: {ignore_init_summary: true}
            docstring_section_style: list
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - Home: index.md
  - Quick starts:
      - Player: start/player.md
      - Student: start/student.md
      - Teacher: start/teacher.md
      - Designer: start/designer.md
      - Bot writer: start/bot-writer.md
  - Guides:
      - Playing:
          - ladder.md
          - browser.md
          - strategy.md
          - review.md
          - practice.md
          - history.md
      - Teaching:
          - checking.md
          - contest.md
      - Designing cards:
          - cards.md
          - balance.md
      - Bots and research:
          - bots.md
          - simulation.md
          - toolkits.md
          - learning.md
      - Running it:
          - install.md
          - server.md
  - Reference:
      - glossary.md
      - Rules:
          - silly.md
          - mindreader.md
      - The assignments:
          - assignments.md
          - The Silly answer: silly-answer.md
          - The Mind Reading answer: mindreader-answer.md
          - extra-credit.md
          - Extra credit, as handed in: extra-credit-answer.md
      - card-tables.md
      - files.md
      - routes.md
      - api.md
      - computer.md
      - measurements.md
      - Working on the code:
          - contributing.md
          - code.md
      - changelog.md
