#!/usr/bin/env python3
"""Download Debian source packages into the current directory.

The deb-src entries are derived from the system's binary entries and held in
memory, so the system's apt configuration stays as it is.
"""

import argparse
import os
import subprocess
import sys
import tempfile


def source_entries() -> str:
    """Return a sources.list with a deb-src line for each Debian archive that apt knows."""
    line = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    query = ["apt-get", "indextargets", "--format", line, "Identifier: Packages", "Origin: Debian"]
    lines = subprocess.check_output(query, text=True).splitlines(keepends=True)
    return "".join(sorted(set(lines)))


def download(packages: list[str], entries: str) -> None:
    sources = os.memfd_create("sources")
    os.write(sources, entries.encode())
    with tempfile.TemporaryDirectory(dir=".") as lists:
        settings = [
            f"Dir::Etc::sourcelist=/proc/{os.getpid()}/fd/{sources}",
            "Dir::Etc::sourceparts=/dev/null",
            f"Dir::State::lists={os.path.abspath(lists)}",
            "Dir::Cache::pkgcache=",
            "Dir::Cache::srcpkgcache=",
        ]
        apt = ["apt-get", "-qq", *(f"--option={setting}" for setting in settings)]
        subprocess.check_call([*apt, "update"])
        subprocess.check_call([*apt, "source", "--download-only", *packages])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", metavar="PACKAGE[=VERSION]")
    packages = parser.parse_args().packages
    entries = source_entries()
    if not entries:
        sys.exit("apt knows no Debian archive: this needs Debian, after `apt-get update`")
    download(packages, entries)


if __name__ == "__main__":
    main()
