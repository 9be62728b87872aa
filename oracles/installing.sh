# Shared by the scripts that install reference lexers and corpora. Each defines `all_names` and an
# `install_NAME` function for each name, then calls `set_up`.
# NAME.list is written last, so a name that has one is complete and is not installed again.
# A `build_NAME` function, if there is one, runs every time: it makes what depends on our sources.

oracles=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

fail() {
  echo "${0##*/}: $*" >&2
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

need_apt() {
  need apt-get "This corpus comes from Debian's packages."
  if ((EUID == 0)) && [[ -z ${apt_updated:-} ]]; then apt-get update -qq; fi
  apt_updated=yes
}

# debian_sources DIRECTORY PACKAGE... unpacks source packages, unless DIRECTORY has them already.
debian_sources() {
  [[ ! -e $1/unpacked ]] || return 0
  need_apt
  need python3 "It runs apt_source.py."
  mkdir -p "$1"
  (
    cd "$1"
    python3 "$oracles/apt_source.py" "${@:2}"
    for archive in *.orig.tar.{gz,bz2,xz}; do
      if [[ -e $archive ]]; then tar -xf "$archive"; fi
    done
    touch unpacked
  )
}

# debian_packages DIRECTORY PACKAGE... unpacks binary packages without installing them.
debian_packages() {
  need_apt
  mkdir -p "$1"
  (
    cd "$1"
    apt-get -qq download "${@:2}"
    for package in *.deb; do dpkg-deb --extract "$package" .; done
  )
}

# list_corpus NAME DIRECTORY FIND-TEST...
list_corpus() {
  find "$PWD/$2" -type f "${@:3}" | LC_ALL=C sort >"$1.partial"
  mv "$1.partial" "$1.list"
}

# set_up DIRECTORY [NAME...]
set_up() {
  if [[ -z ${1:-} || $1 == -* ]]; then
    fail "usage: ${0##*/} DIRECTORY [NAME...]   (default: ${all_names[*]})"
  fi
  local directory=$1 name
  shift
  (($#)) || set -- "${all_names[@]}"
  for name; do
    declare -F "install_$name" >/dev/null ||
      fail "unknown name '$name'; choose from: ${all_names[*]}"
  done

  mkdir -p "$directory"
  cd "$directory"
  for name; do
    if [[ ! -e $name.list ]]; then
      echo "Installing $name in $PWD" >&2
      "install_$name"
    fi
    if declare -F "build_$name" >/dev/null; then "build_$name"; fi
  done
}
