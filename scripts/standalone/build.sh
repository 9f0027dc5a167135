#!/bin/sh
# build.sh [FOLDER]
# Builds the wheels and the archive that need nothing of a system but glibc 2.28, in FOLDER/dist.
# FOLDER is build/standalone unless it is given. A second run builds only what has changed.
# shellcheck disable=SC2046
set -eu
mkdir -p "${1:-build/standalone}"
work=$(cd "${1:-build/standalone}" && pwd)
. "$(dirname "$0")/common.sh"

if [ "$(uname -m)" != x86_64 ] || ! command -v micromamba > /dev/null; then
  echo "$0: this needs an x86-64 machine, and micromamba on PATH" >&2
  exit 1
fi

install_compiler() {
  is_current "$work/compiler" "$(listed compiler.txt)" && return
  rm -rf "$work/cmake"
  conda_folder "$work/compiler" --always-copy $(listed compiler.txt)
  # conda's GCC would make each binary look for libraries in the compiler's own folder.
  sed -i 's/%{!static:-rpath [^}]*}//' "$work"/compiler/lib/gcc/*/*/specs
  record "$work/compiler" "$(listed compiler.txt)"
}

# install_python FOLDER PIN
install_python() {
  is_current "$1" "$2 $(listed requirements.txt)" && return
  conda_folder "$1" "$2" pip
  "$1/bin/python" -m pip install -q --root-user-action ignore -r "$here/requirements.txt"
  record "$1" "$2 $(listed requirements.txt)"
}

# build_wheel PYTHON_FOLDER
# The Pythons share a build folder, so that only the module is compiled for each.
build_wheel() {
  rm -rf "$work/raw" "$work/cmake/CMakeCache.txt"
  CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) "$1/bin/python" -m pip wheel -v --no-build-isolation --no-deps \
    -w "$work/raw" -C build-dir="$work/cmake" -C wheel.py-api=cp312 \
    -C cmake.define.PIXWIND_STANDALONE="$prefix/NOTICES" -C cmake.define.PIXWIND_INSTALL=ON \
    -C cmake.define.CMAKE_INSTALL_LIBDIR=lib "$project"
  # This fails if a binary needs a later glibc. It would copy in a library that was linked by mistake,
  # whose licence the wheel lacks, and check.sh fails on that.
  PATH="$1/bin:$PATH" auditwheel repair --plat manylinux_2_28_x86_64 --only-plat -w "$work/dist" \
    "$work"/raw/*.whl
}

pack_command() {
  name=pixwind-$("$work/cmake/bin/pixwind" --version | grep -om 1 '[0-9][0-9.]*' | head -n 1)-linux-x86_64
  rm -rf "$work/archive"
  cmake --install "$work/cmake" --component command --prefix "$work/archive/$name" --strip > /dev/null
  cp "$prefix/NOTICES" "$work/archive/$name/share/doc/pixwind/"
  tar -C "$work/archive" --owner 0 --group 0 --sort name -czf "$work/dist/$name.tar.gz" "$name"
}

install_compiler
"$here/libraries.sh" "$work"
rm -rf "$work/dist"
for pin in $(listed pythons.txt); do
  python=$work/python-${pin#*=}
  install_python "$python" "$pin"
  build_wheel "$python"
done
pack_command
"$python/bin/abi3audit" --strict "$work"/dist/*-abi3-*.whl
"$here/check.sh" "$work/dist"
ls -l "$work/dist"
