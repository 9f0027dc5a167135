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
export OCL_ICD_VENDORS="$folder" OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1
export PIXWIND_CACHE_DIR=/dev/null PIXWIND_TEST_DEVICES=opencl

# Looking for races takes one thread, so each core gets a share of the cases.
export GTEST_TOTAL_SHARDS="${JOBS:-$(nproc)}"
status=0
seq 0 $((GTEST_TOTAL_SHARDS - 1)) | xargs -P 0 -I{} \
  env GTEST_SHARD_INDEX={} OCLGRIND_LOG="$folder/{}.log" "$1" --gtest_filter="${2:-*.Small/*}" ||
  status=1

cat "$folder"/*.log > "$folder/all" # fails if the simulator did not run
if [ -s "$folder/all" ]; then
  head -n 60 "$folder/all"
  exit 1
fi
echo "Oclgrind: no reports"
exit $status
