# The corpora of the held-out rules, for benches/corpora.sh.

install_held-out-1() {
  debian_sources held-out-1 libcommons-lang3-java libcommons-collections4-java
  list_corpus held-out-1 held-out-1 -name '*.java' -size -200k
}

install_held-out-2() {
  debian_packages held-out-2 nmap-common luarocks lua-penlight
  list_corpus held-out-2 held-out-2 \( -name '*.lua' -o -name '*.nse' \) -size -200k
}
