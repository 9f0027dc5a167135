#!/bin/sh
# Runs one fuzz target under libFuzzer, from its seeds and what earlier runs found.
#
#   tests/fuzz/run.sh BUILD_FOLDER TARGET [SECONDS]
set -eu

build=$1
export PIXWIND_FUZZ_TARGET="$2"
export PIXWIND_FUZZ_CORPUS="$build/fuzz/$2"
mkdir -p "$PIXWIND_FUZZ_CORPUS"
exec "$build/bin/pixwind_fuzz" "$PIXWIND_FUZZ_CORPUS" -max_total_time="${3:-300}" -timeout=10 \
  -max_len=16384 -artifact_prefix="$build/fuzz/$2-" -print_final_stats=1
