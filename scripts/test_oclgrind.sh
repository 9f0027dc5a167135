#!/bin/sh
# Runs the table of cases on the Oclgrind simulator, which reports accesses out of bounds or out of
# alignment, data races and misused calls. Any report fails the run.
set -eu
log=$(mktemp)
trap 'rm -f "$log"' EXIT
PIXWIND_TEST_DEVICES=opencl oclgrind --data-races --check-api --log "$log" \
  "$1" --gtest_brief=1 --gtest_filter="${2:-*.Small/*}"
if [ -s "$log" ]; then
  head -n 60 "$log"
  exit 1
fi
echo "Oclgrind: clean"
