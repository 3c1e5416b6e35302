# Publishes the site on GitHub Pages. In the repository's settings, once:
#   Pages > Source: GitHub Actions
#   Secrets and variables > Actions > Variables: SHIKAKU_PRESS, set to the git URL
#   that you installed Shikaku Press from, in the form git+https://HOST/PATH@COMMIT
name: Publish

on:
  push:
    branches: [main, master]
  workflow_call: # from daily.yml
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }}
      - id: python
        uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install system packages
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
          if grep -Eq '^languages? *=.*\Wja\W' content/site.toml; then
            sudo apt-get install -y fonts-noto-cjk
          fi
      - id: program
        uses: actions/cache@v6
        with:
          path: .venv
          key: program-${{ steps.python.outputs.python-version }}-${{ vars.SHIKAKU_PRESS }}
      - name: Install Shikaku Press
        if: steps.program.outputs.cache-hit != 'true'
        env:
          SOURCE: ${{ vars.SHIKAKU_PRESS }}
        run: |
          python -m venv .venv
          .venv/bin/pip install "${SOURCE:?Set the repository variable SHIKAKU_PRESS}"
      - run: echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      # The previous output is reused only with the lockfile that it was built with.
      - uses: actions/cache/restore@v6
        with:
          path: |
            output
            .shikaku-press
          key: build-${{ hashFiles('puzzles.lock') }}-${{ github.run_id }}
          restore-keys: build-${{ hashFiles('puzzles.lock') }}-
      - name: Build
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          if grep -Eq '^[^#]*base_url\W*=\W*http' content/site.toml; then
            shikaku-press build
          else # GitHub reports an http URL for a site behind a proxy
            shikaku-press build --base-url "https://${PAGES_URL#*://}"
          fi
      - name: Record new boards before they are published
        run: |
          git add puzzles.lock
          if ! git diff --cached --quiet; then
            git config user.name "github-actions[bot]"
            git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
            git commit -m "Record new boards"
            git push
          fi
      - uses: actions/cache/save@v6
        with:
          path: |
            output
            .shikaku-press
          key: build-${{ hashFiles('puzzles.lock') }}-${{ github.run_id }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
          include-hidden-files: true # for .well-known/
      - id: deploy
        uses: actions/deploy-pages@v5
