# Files of every kind, built in memory. They seed the fuzzers too.
file(GLOB specimen_sources CONFIGURE_DEPENDS specimens/*.cpp)
add_library(pixwind_specimens STATIC ${specimen_sources})
target_include_directories(pixwind_specimens PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(pixwind_specimens PRIVATE -O0)
target_link_libraries(pixwind_specimens PUBLIC pixwind_codecs)

pixwind_test(codecs . USES pixwind_specimens)

# These run for a second; optimising them, or compiling GoogleTest's headers for each, takes longer.
foreach(target pixwind_specimens test_codecs)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()
target_compile_options(test_codecs PRIVATE -O0)

add_subdirectory(../fuzz ${PROJECT_BINARY_DIR}/tests/fuzz)
