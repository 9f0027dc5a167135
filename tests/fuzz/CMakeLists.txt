# The targets are plain functions. test_fuzz replays seeded mutations through them with any
# compiler. For libFuzzer, configure with clang and
#   -DPIXWIND_SANITIZE=address,undefined,fuzzer-no-link
# and then run tests/fuzz/run.sh.

file(GLOB target_sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(pixwind_fuzz_targets STATIC ${target_sources})
set_target_properties(pixwind_fuzz_targets PROPERTIES UNITY_BUILD ON)
target_compile_options(pixwind_fuzz_targets PRIVATE -O0)
target_link_libraries(pixwind_fuzz_targets PUBLIC pixwind_specimens pixwind_parser)

pixwind_test(fuzz replay USES pixwind_fuzz_targets)
target_compile_options(test_fuzz PRIVATE -O0)

if(PIXWIND_SANITIZE MATCHES fuzzer)
  add_executable(pixwind_fuzz libfuzzer.cpp)
  target_link_libraries(pixwind_fuzz PRIVATE pixwind_fuzz_targets)
  target_link_options(pixwind_fuzz PRIVATE -fsanitize=fuzzer)
endif()
