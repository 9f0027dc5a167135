#!/bin/sh
# check.sh FOLDER
# Fails unless each wheel and archive in the folder has the notices, and binaries that load nothing
# but the C library and GCC's unwinder, from the system's own folders, and hold nothing of JBIG-KIT.
set -eu
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT
fail() { echo "$0: $file: $1" >&2 && exit 1; }

for file in "$1"/*.whl "$1"/*.tar.gz; do
  folder=$unpacked/${file##*/}
  mkdir "$folder"
  case $file in
    *.whl) python3 -m zipfile -e "$file" "$folder" ;;
    *) tar -C "$folder" -xf "$file" ;;
  esac
  grep -rq --include NOTICES '^==== tiff ' "$folder" || fail "it lacks the notices"
  binaries=$(find "$folder" -type f \( -name '*.so*' -o -name pixwind \) -not -path '*/share/*')
  [ -n "$binaries" ] || fail "it has no binary"
  for binary in $binaries; do
    if readelf --dynamic "$binary" | grep -E 'NEEDED|RPATH|RUNPATH' |
      grep -vE '\[(lib(c|m|dl|rt|pthread|gcc_s)|ld-linux-x86-64)\.so\.[0-9]\]'; then
      fail "${binary##*/} needs more than the C library"
    fi
    if grep -q JBIG-KIT "$binary"; then fail "${binary##*/} holds JBIG-KIT, which is under the GPL"; fi
  done
done
