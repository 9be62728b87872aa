#!/usr/bin/env bash
# Installs reference lexers and their corpora in a directory.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
source "$here/installing.sh"

# launcher NAME COMMAND...
launcher() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}

# build_with_cargo LANGUAGE TARGET-DIRECTORY
build_with_cargo() {
  cargo build --quiet --release --locked --manifest-path "$here/dump_$1/Cargo.toml" --target-dir "$2"
  launcher "dump-$1" "$PWD/$2/release/dump-$1"
}

install_python() {
  conda_env python python=3.14
  list_corpus python python/lib/python3.14 -name '*.py' -not -path '*/python3.14/site-packages/*'
}

build_python() {
  launcher dump-python "$PWD/python/bin/python" "$here/dump_python.py"
}

install_go() {
  conda_env go go-nocgo=1.26.3
  list_corpus go go/go/src -name '*.go'
}

build_go() {
  CGO_ENABLED=0 go/bin/go build -o dump-go "$here/dump_go.go"
}

install_javascript() {
  debian_packages javascript eslint webpack npm node-express node-lodash
  list_corpus javascript javascript -name '*.js' -not -name '*.min.js' -not -name '*.check.js' \
    -not -path '*/dist/*' -size -200k
}

build_javascript() {
  if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
    [[ -x node/bin/npm ]] || conda_env node nodejs=22
    local PATH=$PWD/node/bin:$PATH
  fi
  local version=8.19.2
  local prefix=$PWD/acorn-$version
  [[ -e $prefix/node_modules/acorn ]] ||
    npm install --silent --no-save --no-audit --ignore-scripts --prefix "$prefix" "acorn@$version"
  launcher dump-javascript "$(command -v node)" "$here/dump_javascript.mjs" "$prefix"
}

install_groovy() {
  need java "Groovy's lexer needs a JDK, version 17 or later."
  # Gradle bundles the version of Groovy that we want.
  conda_env gradle --no-deps gradle=7.0.2
  debian_sources groovy-corpus groovy gradle
  list_corpus groovy groovy-corpus \( -name '*.groovy' -o -name '*.gradle' \)
}

build_groovy() {
  launcher dump-groovy java -cp "$(find "$PWD/gradle" -name groovy-3.0.7.jar)" "$here/DumpGroovy.java"
}

install_html() {
  debian_packages html git-doc debian-reference-en postgresql-doc-15
  list_corpus html html -name '*.html' \( -path '*/debian-reference/*' -o -name '[a-e]*' -o -name 'git-[a-f]*' \)
}

# Older pages, with scripts and forms. Some are in Latin-1 or EUC-KR.
install_html-more() {
  debian_packages html-more apache2-doc libxml2-doc libxslt1-dev
  list_corpus html-more html-more -name '*.html'
}

build_html() {
  need cargo "It builds html5gum."
  set_up . html-more
  build_with_cargo html html5gum
}

install_rust() {
  need cargo "It builds rustc_lexer and fetches the corpus."
  need python3 "It reads Cargo's list of dependencies."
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

build_rust() {
  build_with_cargo rust rust
}

all_names=(python go javascript groovy html rust)
set_up "$@"
