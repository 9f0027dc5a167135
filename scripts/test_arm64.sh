#!/bin/sh
# Runs the table of cases on NEON, under emulation. The table reads and writes no files, so the
# codecs and their libraries are left out of the link.
set -eu
out=build/arm64
mkdir -p $out/include
ln -sf /usr/include/fmt /usr/include/hwy /usr/include/CL /usr/include/nlohmann $out/include/
gtest=/usr/src/googletest/googletest
flags="-std=c++20 -O1 -ffp-contract=off -ffunction-sections -Wno-psabi -DFMT_HEADER_ONLY
  -Iinclude -Isrc -Itests -Ibuild/src -isystem $out/include -I$gtest -I$gtest/include"

unit() {
  name=$1
  shift
  printf '#include "%s"\n' "$@" > "$out/$name.cpp"
  echo "$name"
}
{
  unit base "$PWD"/src/base/*.cpp "$PWD"/src/platform/*.cpp "$PWD"/src/core/*.cpp "$PWD"/src/plan/*.cpp \
    "$PWD"/src/choice/*.cpp "$PWD"/src/exec/*.cpp "$PWD"/src/api/run*.cpp "$PWD"/src/api/plan_cache.cpp
  for family in "$PWD"/src/ops/*; do
    unit "ops_${family##*/}" $(find "$family" -name '*.cpp')
  done
  for backend in reference cpu opencl; do
    unit "$backend" $(find "$PWD/src/backends/$backend" -name '*.cpp' -not -path '*/simd/*')
  done
  unit kernels "$PWD"/build/src/kernel_sources.cpp
  unit simd "$PWD"/src/backends/cpu/simd/kernels.cpp
  unit table "$PWD"/tests/backends/cases.cpp "$PWD"/tests/backends/harness.cpp \
    "$PWD"/tests/backends/table_test.cpp $gtest/src/gtest-all.cc $gtest/src/gtest_main.cc
} | xargs -P "$(nproc)" -I{} sh -c "aarch64-linux-gnu-g++ $(echo $flags) -c $out/{}.cpp -o $out/{}.o"

aarch64-linux-gnu-g++ $out/*.o -Wl,--gc-sections,--warn-unresolved-symbols -static -pthread \
  -o $out/test_table 2> $out/link.log || { cat $out/link.log && exit 1; }
if grep 'undefined reference' $out/link.log | grep -vE 'to .pixwind::(codecs|io)::'; then
  echo "$0: the sources that define these are missing from its list" >&2
  exit 1
fi
PIXWIND_TEST_DEVICES=cpu:neon qemu-aarch64 $out/test_table --gtest_brief=1 --gtest_filter='-*.Large/*'
