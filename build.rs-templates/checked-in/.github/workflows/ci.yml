# The runner has only this repository, so Cargo.toml must give lexgen a `git` source.
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      # Fails with an annotation if Tokens has a mistake or src/token.rs is stale.
      - run: cargo test
