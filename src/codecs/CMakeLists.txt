pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET GLOBAL 
                  libjpeg libpng libisal zlib libtiff-4>=4.5 libwebp libwebpdemux libwebpmux lcms2)
find_package(GIF 5.2 REQUIRED)

pixwind_layer(codecs . ../io USES pixwind_core PkgConfig::CODECS GIF::GIF)

# Plain loops over rows, written for the compiler to vectorise.
set_source_files_properties(png_filters.cpp samples.cpp tiff_strips.cpp
                            PROPERTIES COMPILE_OPTIONS -O3)
