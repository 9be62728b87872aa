#!/usr/bin/env bash
# Installs the benchmark's corpora in a directory. Size limits keep out generated tables.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
source "$here/../oracles/installing.sh"
source "$here/rules/held-out/corpora.sh"

install_python() { "$oracles/setup.sh" . python; }
install_go() { "$oracles/setup.sh" . go; }
install_javascript() { "$oracles/setup.sh" . javascript; }
install_groovy() { "$oracles/setup.sh" . groovy; }
install_rust() { "$oracles/setup.sh" . rust; }

install_c() {
  debian_sources c git redis
  list_corpus c c -name '*.c' -size -300k
}

install_rust-crates() {
  debian_packages rust-crates librust-{cargo,clap,hyper,rayon,regex,serde-json,tokio}-dev
  list_corpus rust-crates rust-crates -name '*.rs' -size -200k
}

install_sql() {
  debian_sources postgresql postgresql-15
  list_corpus sql postgresql -name '*.sql'
}

# PostgreSQL's manual is DocBook XML, whatever its files are called.
install_xml() {
  debian_sources postgresql postgresql-15
  list_corpus xml postgresql -name '*.sgml'
}

install_assembly() {
  set_up . go
  list_corpus assembly go/go/src -name '*.s'
}

install_css() {
  debian_packages css libjs-bootstrap{,4,5} libjs-jquery-ui-theme-base fonts-font-awesome python3-django
  list_corpus css css -name '*.css' -not -name '*.min.css' -not -name '*.rtl.css'
}

install_tex() {
  debian_packages tex texlive-latex-base
  list_corpus tex tex \( -name '*.sty' -o -name '*.tex' -o -name '*.cls' -o -name '*.ltx' \)
}

install_json-pretty() {
  debian_packages json-pretty iso-codes node-caniuse-db python3-botocore
  list_corpus json-pretty json-pretty -name '*.json' \
    \( -path '*/iso-codes/*' -o -path '*/features-json/*' -o -path '*/botocore/data/[a-b]*' \)
}

install_json-minified() {
  need python3 "It minifies the JSON files."
  set_up . json-pretty
  mkdir -p json-minified
  python3 -c '
import json, pathlib, sys
for number, path in enumerate(sys.stdin.read().splitlines()):
    value = json.loads(pathlib.Path(path).read_bytes())
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    pathlib.Path(f"json-minified/{number:04}.json").write_bytes(text.encode())' <json-pretty.list
  list_corpus json-minified json-minified
}

install_csv() {
  debian_packages csv ieee-data python3-statsmodels python3-vega-datasets
  list_corpus csv csv -name '*.csv'
}

install_json-numbers() {
  set_up . csv
  list_corpus json-numbers csv -name '*.json'
}

# Russian, Bulgarian, Chinese and Japanese.
install_prose() {
  debian_packages prose fortunes-{ru,bg,zh} debian-reference-{ja,zh-cn}
  gunzip --force prose/usr/share/debian-reference/*.txt.gz
  list_corpus prose prose \( -path '*/games/fortunes/*' -o -name 'debian-reference.*.txt' \) -not -name '*.dat'
}

install_html() { "$oracles/setup.sh" . html; }

# Git's and Redis's scripts and tests.
install_shell() {
  set_up . c
  list_corpus shell c -name '*.sh'
}

install_yaml() {
  debian_packages yaml ansible
  list_corpus yaml yaml \( -name '*.yml' -o -name '*.yaml' \)
}

install_toml() {
  debian_packages toml rust-src rust-web-src
  list_corpus toml toml \( -name '*.toml' -o -name Cargo.lock \)
}

# Not a corpus: re2c.list names the program.
install_re2c() {
  conda_env re2c 're2c>=4'
  list_corpus re2c re2c/bin -name re2c
}

all_names=(python go groovy rust c javascript rust-crates sql xml assembly css tex json-pretty json-minified json-numbers csv prose
  html shell yaml toml re2c)
set_up "$@"
