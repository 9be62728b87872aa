repos:
  - repo: local
    hooks:
      - id: lexgen
        name: src/token.rs is current
        # Runs the installed command, which must be of the revision that Cargo.toml names.
        language: system
        entry: lexgen Tokens -o src/token.rs --check
        files: ^(Tokens|.*\.tokens|src/token\.rs)$
        pass_filenames: false
