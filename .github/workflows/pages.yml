# Publishes the page, and the files that embeds load. In the repository's settings, Pages must have the source
# "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/traceflock
            ~/.cargo/registry
            target
          key: pages-${{ hashFiles('Cargo.lock') }}
      - run: npm run build
      - name: Gather the site
        run: |
          mkdir site
          cp dist/traceflock.html site/index.html
          cp dist/traceflock.html dist/traceflock.js dist/traceflock-engine.js dist/NOTICES.txt site/
          (cd site && sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .)
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
