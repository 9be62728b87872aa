#!/usr/bin/env bash
# Installs reference lexers and their corpora in a directory.
# LANGUAGE.list is written last, so a language that has one is complete and is left alone.
set -euo pipefail

all_languages=(python go groovy rust)
here=$(cd "$(dirname "$0")" && pwd)

fail() {
  echo "setup.sh: $*" >&2
  exit 2
}

# need PROGRAM ADVICE
need() {
  command -v "$1" >/dev/null || fail "$1 is not on PATH. $2"
}

# conda_env NAME ARGUMENT...
conda_env() {
  need micromamba "It fetches the lexers and corpora from conda-forge. It is a single program:
install it with 'brew install micromamba', or as 'Micromamba Installation' in the Mamba manual says."
  micromamba create --quiet --yes --prefix "$PWD/$1" --channel conda-forge "${@:2}"
}

# launcher NAME COMMAND...
launcher() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}

# list_corpus LANGUAGE DIRECTORY FIND-TEST...
list_corpus() {
  find "$PWD/$2" -type f "${@:3}" | LC_ALL=C sort >"$1.partial"
  mv "$1.partial" "$1.list"
}

install_python() {
  conda_env python python=3.14
  launcher dump-python "$PWD/python/bin/python" "$here/dump_python.py"
  list_corpus python python/lib/python3.14 -name '*.py' -not -path '*/python3.14/site-packages/*'
}

install_go() {
  conda_env go go-nocgo=1.26.3
  CGO_ENABLED=0 go/bin/go build -o dump-go "$here/dump_go.go"
  list_corpus go go/go/src -name '*.go'
}

install_groovy() {
  need java "Groovy's lexer needs a JDK, version 17 or later."
  need apt-get "The Groovy corpus comes from Debian's source packages."
  need python3 "It runs apt_source.py."
  # Gradle bundles the version of Groovy that we want.
  conda_env gradle --no-deps gradle=7.0.2
  launcher dump-groovy java -cp "$(find "$PWD/gradle" -name groovy-3.0.7.jar)" "$here/DumpGroovy.java"

  if ((EUID == 0)); then apt-get update -qq; fi
  python3 "$here/apt_source.py" groovy gradle
  mkdir -p groovy-corpus
  for archive in groovy_*.orig.tar.xz gradle_*.orig.tar.xz; do
    tar -xJf "$archive" -C groovy-corpus --wildcards '*.groovy' '*.gradle'
  done
  list_corpus groovy groovy-corpus
}

install_rust() {
  need cargo "It builds rustc_lexer and fetches the corpus."
  need python3 "It reads Cargo's list of dependencies."
  cargo build --quiet --release --locked --manifest-path "$here/dump_rust/Cargo.toml" --target-dir rust
  launcher dump-rust "$PWD/rust/release/dump-rust"
  for workspace in .. ../benches dump_rust; do
    cargo metadata --quiet --format-version 1 --manifest-path "$here/$workspace/Cargo.toml" |
      python3 -c '
import json, pathlib, sys
for package in json.load(sys.stdin)["packages"]:
    if package["source"]:
        for path in pathlib.Path(package["manifest_path"]).parent.rglob("*.rs"):
            if path.is_file():
                print(path)'
  done | LC_ALL=C sort -u >rust.partial
  mv rust.partial rust.list
}

if [[ -z ${1:-} || $1 == -* ]]; then
  fail "usage: setup.sh DIRECTORY [LANGUAGE...]   (default: ${all_languages[*]})"
fi
directory=$1
shift
(($#)) || set -- "${all_languages[@]}"
for language; do
  declare -F "install_$language" >/dev/null ||
    fail "unknown language '$language'; choose from: ${all_languages[*]}"
done

mkdir -p "$directory"
cd "$directory"
for language; do
  if [[ ! -e $language.list ]]; then
    echo "Installing $language in $PWD" >&2
    "install_$language"
  fi
done
