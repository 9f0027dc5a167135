#!/bin/sh
# Prints the licences of the code that is compiled into pixwind's binaries, as the installed Debian
# packages state them. Whoever hands the binaries on must hand these on too.
set -eu

echo "pixwind's binaries contain code of these libraries. They are based in part on the work of the"
echo "Independent JPEG Group."
for package in libhwy-dev libxbyak-dev libfmt-dev nlohmann-json3-dev libjpeg62-turbo-dev libpng-dev \
  zlib1g-dev libdeflate-dev libtiff-dev liblerc-dev liblzma-dev libzstd-dev libwebp-dev libgif-dev \
  libpugixml-dev libmd-dev libisal-dev liblcms2-dev; do
  notice=/usr/share/doc/$package/copyright
  if [ -f "$notice" ]; then
    printf '\n==== %s ====\n\n' "$package"
    cat "$notice"
  else
    echo "notices.sh: $notice is missing; add that licence if the build used the library" >&2
  fi
done
