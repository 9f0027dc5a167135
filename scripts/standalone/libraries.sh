#!/bin/sh
# libraries.sh FOLDER
# Fills FOLDER/libraries with the pinned headers and archives that the stand-alone build links, and
# writes their licences to FOLDER/libraries/NOTICES. It builds only what is not there yet.
# shellcheck disable=SC2016,SC2046,SC2086
set -eu
work=$1
. "$(dirname "$0")/common.sh"
sources=$work/sources
export CFLAGS="-O2 -fPIC -ffp-contract=off" CXXFLAGS="-O2 -fPIC -ffp-contract=off"

# notice TITLE FILE...
notice() {
  printf '\n==== %s ====\n\n' "$1"
  shift
  cat "$@"
}

take_conda_packages() {
  conda_folder "$prefix" --no-deps --always-copy $(listed carried.txt | cut -d ' ' -f 1) $(listed headers.txt)
  # Without these, nothing can be linked but an archive, and no package asks for its dependencies.
  (cd "$prefix/lib" && rm -rf cmake/zstd libpng*.so* libz.so* libzstd.so* liblzma.so* libmd.so*)
  sed -i '/^Requires/d' "$prefix"/lib/pkgconfig/*.pc

  listed carried.txt | while read -r pin licences; do
    name=${pin%%=*} version=${pin#*=}
    cd "$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$prefix/conda-meta/$name-$version"-*)"
    cd info/licenses && notice "$name $version" $licences
  done > "$prefix/conda.notices"
}

# apt, with lists of its own, on DEBIAN_MIRROR or the mirror that this machine uses.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$sources/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$sources/lists" -o Dir::Cache="$sources" -o APT::Sandbox::User=root "$@"
}

fetch_source_lists() {
  mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
  : "${mirror:?apt knows no Debian mirror; run apt-get update, or set DEBIAN_MIRROR}"
  mkdir -p "$sources/lists/partial"
  options="signed-by=/usr/share/keyrings/debian-archive-keyring.gpg check-valid-until=no"
  for suite in trixie bookworm; do
    echo "deb-src [$options] $mirror $suite main"
  done > "$sources/sources.list"
  private_apt update
}

with_cmake() {
  cmake -GNinja -B out --log-level=ERROR -Wno-dev -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:STRING=lib \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@"
  cmake --build out --parallel "$(nproc)" --target install
}

# Builds and installs the source in the current folder.
build() {
  case $1 in
    fmtlib) with_cmake -DFMT_DOC=OFF -DFMT_TEST=OFF ;;
    pugixml | lerc) with_cmake ;;
    giflib)
      make libgif.a CC="$CC" CFLAGS="$CFLAGS"
      cp libgif.a "$prefix/lib" && cp gif_lib.h "$prefix/include" ;;
    lcms2)
      ./configure --prefix="$prefix" --disable-shared --without-jpeg --without-tiff
      make -j "$(nproc)" -C src install && make -C include install && make install-pkgconfigDATA ;;
    libisal)
      make -j "$(nproc)" -f Makefile.unx lib units="crc igzip" CC="$CC -fPIC"
      cp bin/isa-l.a "$prefix/lib/libisal.a" && cp -r include "$prefix/include/isa-l"
      sed "s|@libdir@|$prefix/lib|; s|@includedir@|$prefix/include|; s|@VERSION@|$2|" libisal.pc.in \
        > "$prefix/lib/pkgconfig/libisal.pc" ;;
    libdeflate) with_cmake -DLIBDEFLATE_BUILD_SHARED_LIB=OFF -DLIBDEFLATE_BUILD_GZIP=OFF ;;
    libjpeg-turbo) with_cmake -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON ;;
    libwebp)
      with_cmake $(printf -- '-DWEBP_BUILD_%s=OFF ' ANIM_UTILS CWEBP DWEBP GIF2WEBP IMG2WEBP VWEBP \
        WEBPINFO WEBPMUX EXTRAS) ;;
    # JBIG-KIT is under the GPL.
    tiff) with_cmake -Djbig=OFF -Dcxx=OFF -Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF \
      -Dtiff-docs=OFF ;;
  esac
}

pins=$(listed compiler.txt && listed carried.txt && listed headers.txt)
if ! is_current "$prefix" "$pins"; then
  rm -rf "$sources"
  take_conda_packages
  record "$prefix" "$pins"
fi

cat "$here/NOTICES.head" "$prefix/conda.notices" > "$prefix/NOTICES"
has_lists=false
listed sources.txt | while read -r name version licences; do
  # Once one library is built again, so are those after it, which may use its headers.
  if $has_lists || ! is_current "$sources/$name" "$version"; then
    $has_lists || fetch_source_lists
    has_lists=true
    echo "Building $name $version"
    rm -rf "${sources:?}/$name" && mkdir "$sources/$name" && cd "$sources/$name"
    private_apt source --only-source "$name=$version" > log || {
      echo "If Debian has replaced $name $version, put the new version in $here/sources.txt," \
        "or set DEBIAN_MIRROR to a snapshot that has this one." >&2
      exit 1
    }
    cd ./*/
    build "$name" "$version" >> ../log < /dev/null
    record "$sources/$name" "$version"
  fi
  cd "$sources/$name"/*/
  notice "$name $version" $licences >> "$prefix/NOTICES"
done
