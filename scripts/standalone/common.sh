# What the scripts of this folder share. They set `work`, the folder of the build, before they read it.
# shellcheck shell=sh
here=$(cd "$(dirname "$0")" && pwd)
project=$(cd "$here/../.." && pwd)
prefix=$work/libraries

# The lines of a file of pins, without its comments.
listed() { grep -v '^#' "$here/$1"; }

# is_current FOLDER TEXT: whether the folder was last made from this text. `record` says that it was.
is_current() { [ "$(cat "$1/made-from" 2> /dev/null)" = "$2" ]; }
record() { printf '%s\n' "$2" > "$1/made-from"; }

# conda_folder FOLDER ARGUMENT...
conda_folder() {
  rm -rf "$1"
  micromamba create -y --override-channels -c conda-forge -p "$@" > "$work/micromamba.log"
}

tools=$work/compiler/bin/x86_64-conda-linux-gnu
export CC="$tools-gcc" CXX="$tools-g++" AR="$tools-ar" PATH="$work/compiler/bin:$PATH"
# No header or library of this machine may find its way into the build.
export PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig:$prefix/share/pkgconfig"
export CMAKE_TOOLCHAIN_FILE="$here/toolchain.cmake" PIXWIND_LIBRARIES="$prefix"
export PIXWIND_SYSROOT="$work/compiler/x86_64-conda-linux-gnu/sysroot"
unset PKG_CONFIG_PATH CPATH LIBRARY_PATH CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
