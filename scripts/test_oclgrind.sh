#!/bin/sh
# Runs the table of cases on the Oclgrind simulator, which reports accesses out of bounds or out of
# alignment, data races and misused calls. Any report fails the run.
#
# pixwind opens the loader by name, which the `oclgrind` command's preloading does not reach. So the
# simulator is made the loader's only driver.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
echo /usr/lib/oclgrind/liboclgrind-rt-icd.so > "$folder/oclgrind.icd"
export OCL_ICD_VENDORS="$folder" OCLGRIND_LOG="$folder/log" OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1

PIXWIND_TEST_DEVICES=opencl "$1" --gtest_brief=1 --gtest_filter="${2:-*.Small/*}"
if [ ! -f "$folder/log" ]; then
  echo "Oclgrind did not run" >&2
  exit 1
elif [ -s "$folder/log" ]; then
  head -n 60 "$folder/log"
  exit 1
fi
echo "Oclgrind: clean"
