#!/bin/sh
# Prints a Python that has the benchmark's peers, and sets it up first if need be: conda-forge's
# newer and faster builds where micromamba is at hand, else Debian's. PEERS names another prefix.
set -eu
peers=${PEERS:-build/peers}
scripts/setup.sh python bench
if ! "$peers/bin/python" -c 'import cv2, pyvips, cykooz_resizer' 2>/dev/null; then
  if command -v micromamba >/dev/null; then
    verb=create
    [ ! -d "$peers/conda-meta" ] || verb=install
    micromamba "$verb" -q -y -p "$(realpath -m "$peers")" -c conda-forge \
      pip imagemagick libvips pyvips py-opencv >&2
  else
    /usr/bin/python3 -m venv --system-site-packages "$peers"
    "$peers/bin/pip" install -q pyvips >&2
  fi
  "$peers/bin/pip" install -q cykooz-resizer >&2 # fast_image_resize
fi
echo "$peers/bin/python"
