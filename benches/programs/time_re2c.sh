#!/usr/bin/env bash
# time_re2c.sh RE2C RULES: builds time_re2c.re with the rules that write-rivals left, and runs it.
set -euo pipefail

cd "$(dirname "$0")/../target/re2c/$2"
# re2c 4.4 ignores a syntax file that is named by an absolute path.
benches=../../..
program=$benches/programs/time_re2c
for input in "$1" rules.re "$program".* "$benches/contender/src/lib.rs"; do
  if [[ $input -nt time_re2c ]]; then
    "$1" --lang rust --recursive-functions --bit-vectors --syntax "$program.syntax" \
      -I . "$program.re" -o time_re2c.rs
    rustc --edition 2024 -C opt-level=3 -A warnings time_re2c.rs
    break
  fi
done
exec ./time_re2c
