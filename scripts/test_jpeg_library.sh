#!/bin/sh
# test_jpeg_library.sh PREFIX
# Builds the codecs against the libjpeg-turbo or mozjpeg that is installed in PREFIX, and runs their
# JPEG tests with it.
set -eu
prefix=$(realpath "$1")
folder=build/jpeg-$(basename "$prefix")
package=$(find "$prefix" -name libjpeg.pc | head -n 1)
PKG_CONFIG_PATH=$(dirname "${package:?no libjpeg.pc is in $prefix}")
export PKG_CONFIG_PATH
cmake --preset release -B "$folder" -DCMAKE_CXX_FLAGS_RELEASE=-Og > /dev/null
cmake --build "$folder" --parallel "${JOBS:-$(nproc)}" --target test_codecs
ldd "$folder/bin/test_codecs" | grep "$prefix/.*libjpeg"
"$folder/bin/test_codecs" --gtest_filter='Jpeg*' --gtest_brief=1
