find_package(GTest REQUIRED)

pixwind_test(unit unit USES pixwind::pixwind)
pixwind_test(backends backends USES pixwind::pixwind)
add_subdirectory(codecs)
add_subdirectory(pages)

# Debian's own Python, which has the packages that scripts/setup.sh installs.
find_program(PIXWIND_TEST_PYTHON python3 HINTS /usr/bin)
add_test(NAME cli COMMAND ${PIXWIND_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                          ${CMAKE_CURRENT_SOURCE_DIR}/cli)
set_tests_properties(cli PROPERTIES ENVIRONMENT PIXWIND=$<TARGET_FILE:pixwind_cli>)
