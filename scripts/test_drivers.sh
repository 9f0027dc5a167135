#!/bin/sh
# test_drivers.sh BUILD [STEP...]
# Tries the kernels on drivers other than PoCL. Without a step, all are taken:
#
#   intel    the table of cases, JPEG included, on Intel's CPU runtime, which micromamba installs
#   small    its small pictures on that runtime, through the stand-in, with work-groups of 64
#   rusticl  the table on Mesa's rusticl, unless pixwind refuses that device and names the cause
#   amd      compiles every program of the step `intel` for an AMD GPU
set -eu
build=$(realpath "$1")
shift
folder=$build/drivers
intel=${INTEL_RUNTIME:-$folder/intel}
mkdir -p "$folder"
export PIXWIND_TEST_DEVICES=opencl PIXWIND_CACHE_DIR=/dev/null GTEST_BRIEF=1

# Makes a library the loader's only driver.
use_driver() {
  echo "$1" > "$folder/only.icd"
  export OCL_ICD_VENDORS="$folder/only.icd"
}

use_intel() {
  [ -d "$intel" ] || micromamba create -y -q -p "$intel" --override-channels -c conda-forge intel-opencl-rt
  use_driver "$(cat "$intel"/etc/OpenCL/vendors/*.icd)"
  export LD_PRELOAD="$intel/lib/libstdc++.so.6" # the runtime needs a newer one than Debian's
}

step_intel() {
  use_intel
  export PIXWIND_CACHE_DIR="$folder/cache"
  rm -rf "$PIXWIND_CACHE_DIR"
  "$build/bin/pixwind" devices | grep 'opencl:0.*Intel'
  "$build/bin/test_backends"
}

# The JPEG codecs need larger groups, so on such a device they are the host's.
step_small() {
  use_intel
  LD_LIBRARY_PATH="$build/standin" STANDIN_AS_IT_IS=1 STANDIN_ITEMS=64 "$build/bin/test_backends" \
    --gtest_filter='*/Table.Small/*:*/Tensors.Small/*'
}

step_rusticl() {
  use_driver "${RUSTICL_LIBRARY:-libRusticlOpenCL.so.1}"
  export RUSTICL_ENABLE=llvmpipe,swrast LP_CL=1
  "$build/bin/pixwind" devices | grep 'opencl:0.*rusticl'
  if said=$("$build/bin/pixwind" --device opencl -size 9x9 xc:red -flip null: 2>&1); then
    "$build/bin/test_backends"
  else
    echo "$said"
    echo "$said" | grep -Eq "cannot give the CPU's pixels: |fails the self-test of "
  fi
}

step_amd() {
  python3 "$(dirname "$0")/compile_for_amd.py" "$folder/cache" --jobs "${JOBS:-$(nproc)}"
}

[ $# -gt 0 ] || set -- intel small rusticl amd
for step in "$@"; do
  echo "== $step"
  ("step_$step")
done
