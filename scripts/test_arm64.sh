#!/bin/sh
# Builds for arm64, against Debian's packages unpacked into a folder. Then it runs the recorded hashes
# and the table of cases on NEON, under emulation.
set -eu
out=$PWD/build/arm64
root=$out/root

packages=$(scripts/setup.sh --list build | grep -oE '\S+-(dev|headers)\b|ocl-icd\S+' |
  grep -v xbyak | xargs echo libc6-dev)
if [ "$(cat "$root/packages" 2> /dev/null)" != "$packages" ]; then
  rm -rf "$out" && mkdir -p "$out"
  # shellcheck disable=SC1091
  mmdebstrap --quiet --variant extract --architectures arm64 --include "$packages" \
    "$(. /etc/os-release && echo "$VERSION_CODENAME")" - ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} |
    tar -x --one-top-level="$root" --exclude ./dev
  # A link to an absolute path would lead out of the folder, to this machine's library.
  find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
  done
  [ -e "$root/lib" ] || ln -s usr/lib "$root/lib"
  # The compiler has its own headers of glibc, and the two sets must not mix.
  for header in /usr/aarch64-linux-gnu/include/*; do
    rm -rf "$root/usr/include/${header##*/}" "$root/usr/include/aarch64-linux-gnu/${header##*/}"
  done
  echo "$packages" > "$root/packages"
fi

# Little optimisation shortens the build, which takes most of the time.
[ -f "$out/build.ninja" ] || cmake --preset release -B "$out" --toolchain "$PWD/cmake/Arm64.cmake" \
  -DCMAKE_SYSROOT="$root" -DCMAKE_CXX_FLAGS_RELEASE='-Og -DNDEBUG'
cmake --build "$out" --parallel "$(nproc)" --target pixwind_cli test_backends

export QEMU_LD_PREFIX="$root"
python3 tests/cli/hashes.py qemu-aarch64 "$out/bin/pixwind"
PIXWIND_TEST_DEVICES=cpu:neon qemu-aarch64 "$out/bin/test_backends" --gtest_brief=1 \
  --gtest_filter='Cases/Table.*:Seeds/Chains.*:RandomPrograms.*-*.Large/*'
