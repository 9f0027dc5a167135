pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET GLOBAL libjpeg libpng libisal zlib lcms2)

pixwind_layer(codecs . ../io USES pixwind_core PkgConfig::CODECS)

# Plain loops over rows, written for the compiler to vectorise.
set_source_files_properties(png_filters.cpp samples.cpp PROPERTIES COMPILE_OPTIONS -O3)
