find_package(GTest REQUIRED)

pixwind_test(unit unit USES pixwind::pixwind)
pixwind_test(backends backends HALVES USES pixwind::pixwind)
add_subdirectory(codecs)
add_subdirectory(pages)

# The command's tests put this folder first on the library path.
find_file(PIXWIND_OPENCL_LOADER libOpenCL.so.1 PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 REQUIRED)
add_library(standin MODULE devices/standin.cpp)
target_include_directories(standin PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(standin PRIVATE REAL_LOADER="${PIXWIND_OPENCL_LOADER}")
set_target_properties(standin PROPERTIES OUTPUT_NAME OpenCL SUFFIX .so.1
                                         LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/standin)

add_subdirectory(library)

# Debian's own Python, which has the packages that scripts/setup.sh installs.
find_program(PIXWIND_TEST_PYTHON python3 HINTS /usr/bin)
add_test(NAME cli COMMAND ${PIXWIND_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                          ${CMAKE_CURRENT_SOURCE_DIR}/cli)
set_tests_properties(cli PROPERTIES ENVIRONMENT PIXWIND=$<TARGET_FILE:pixwind_cli>)

# Anything from <fmt/format.h> would bring both back: see cli/static_fmt.cpp, which is made for fmt 9.
if(PIXWIND_STATIC_CLI AND PIXWIND_HAS_STATIC_RUNTIME AND fmt_VERSION VERSION_LESS 10)
  add_test(NAME static_runtime COMMAND ${CMAKE_READELF} --dynamic $<TARGET_FILE:pixwind_cli>)
  set_tests_properties(static_runtime PROPERTIES FAIL_REGULAR_EXPRESSION "libfmt|libstdc")
endif()

if(TARGET pixwind_shared AND NOT PIXWIND_SANITIZE)
  add_test(NAME install COMMAND ${PIXWIND_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                                ${CMAKE_CURRENT_SOURCE_DIR}/install)
  set_tests_properties(install PROPERTIES ENVIRONMENT
                       "PIXWIND_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endif()
