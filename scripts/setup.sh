#!/bin/sh
# Installs the Debian packages that the named groups need, if any is missing.
# `setup.sh --list GROUP` only prints their names.
set -eu

# After Debian 12, libheif's encoders are packages of their own.
heif_encoders="libheif-plugin-aomenc libheif-plugin-x265"
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then heif_encoders=; fi

packages_of() {
  case $1 in
    build) echo g++ cmake ninja-build pkg-config libfmt-dev nlohmann-json3-dev libhwy-dev \
      libxbyak-dev opencl-c-headers libjpeg-dev libpng-dev zlib1g-dev libisal-dev libtiff-dev libwebp-dev \
      libgif-dev liblcms2-dev libdeflate-dev libpugixml-dev libmd-dev libheif-dev libjxl-dev libopenjp2-7-dev \
      libqpdf-dev libcairo2-dev libraqm-dev \
      libgtest-dev libgmock-dev libleptonica-dev libtesseract-dev \
      ocl-icd-libopencl1 python3 "$heif_encoders" ;; # from libgtest-dev on, for configuring the tests
    python) echo python3-numpy pocl-opencl-icd ;;
    test) echo python3-pytest python3-pil ruby ruby-mini-magick tesseract-ocr \
      tesseract-ocr-eng fonts-dejavu-core poppler-utils librsvg2-bin qpdf ;;
    venv) echo python3-venv python3-dev ;;
    lint) echo git clang-format clang-tidy ;;
    bench) echo python3-opencv python3-venv python3-cffi libvips-tools imagemagick time \
      python3-pil tesseract-ocr tesseract-ocr-eng fonts-dejavu-core ;;
    package) echo dpkg-dev file ;;
    oclgrind) echo oclgrind ;;
    drivers) echo mesa-opencl-icd clang-15 rocm-device-libs ;; # as Debian 12 names them
    arm64) echo g++-aarch64-linux-gnu qemu-user mmdebstrap ;;
    clang) echo clang ;;
    standalone) echo cmake ninja-build pkg-config binutils dpkg-dev debian-archive-keyring python3 ;;
    *) echo "setup.sh: no group $1" >&2 && exit 2 ;;
  esac
}

if [ "${1:-}" = --list ]; then
  packages_of "$2"
  exit
fi

missing=
for group in "$@"; do
  packages=$(packages_of "$group")
  for package in $packages; do
    # Xbyak makes x86 code, and Debian has it for no other processor.
    if [ "$package" = libxbyak-dev ] && [ "$(uname -m)" != x86_64 ]; then continue; fi
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing="$missing $package"
  done
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian. Make sure that you have what it calls:$missing" >&2
  exit 0
fi
echo "Installing:$missing" >&2
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq >&2
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
