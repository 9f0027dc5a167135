# Leptonica and Tesseract are oracles for the tests, and no dependency of the library.
pkg_check_modules(ORACLES REQUIRED IMPORTED_TARGET lept tesseract)
pixwind_test(pages . USES pixwind::pixwind PkgConfig::ORACLES)

add_executable(read_page ${PROJECT_SOURCE_DIR}/examples/read_page.cpp)
target_link_libraries(read_page PRIVATE pixwind::pixwind PkgConfig::ORACLES)
