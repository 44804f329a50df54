name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - uses: actions/cache@v6
        with:
          path: ~/.cache/tensorpad
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.toml', 'tools/**') }}
          restore-keys: tools-${{ runner.os }}-
      # The runner comes with Chrome, its driver, Firefox, Python and rustup.
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: npm test
      - run: npm run build -- site
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
