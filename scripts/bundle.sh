#!/bin/sh
# Copies programs, stripped, with the shared libraries that they need, so that they run on a GPU
# host that lacks the codec libraries. The C and C++ runtimes and OpenCL stay that host's own.
#
#   scripts/bundle.sh build/bundle build/bin/pixwind build/bin/test_backends
#   LD_LIBRARY_PATH=build/bundle:$LD_LIBRARY_PATH build/bundle/pixwind devices
set -eu
folder=$1
shift
mkdir -p "$folder"
for program in "$@"; do
  strip -o "$folder/$(basename "$program")" "$program"
  ldd "$program" | awk '$2 == "=>" && $1 !~ /^lib(c|m|gcc_s|stdc\+\+|OpenCL)\.so/ { print $3 }' |
    xargs -r cp -L -t "$folder"
done
