# Compiler settings for everything in the project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# -O3 gains nothing on loops that are vectorised by hand, and lengthens the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Identical pixels on every device: the compiler may fuse no multiply with an add by itself.
add_compile_options(-ffp-contract=off -fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi)
add_link_options(LINKER:--as-needed)

if(PIXWIND_WERROR)
  add_compile_options(-Werror)
endif()

if(PIXWIND_SANITIZE)
  add_compile_options(-fsanitize=${PIXWIND_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PIXWIND_SANITIZE})
endif()

# pixwind_layer(<name> <folder>... [USES <target>...])
# The static library pixwind_<name>, from every .cpp file in the folders and below them. In a unity
# build each subfolder is one unit, so a new file never changes which others share their private names.
function(pixwind_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" USES)
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  add_library(pixwind_${name} STATIC ${sources})
  set_target_properties(pixwind_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    string(REGEX REPLACE "/(options|parallel|point|primitives)$" "" folder "${name}/${folder}")
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_include_directories(pixwind_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                                    ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(pixwind_${name} PUBLIC ${ARG_USES})
endfunction()

# pixwind_links(<folder> <command>)
# The links have a folder of their own, so that they hide ImageMagick only from those who ask.
function(pixwind_links folder command)
  file(MAKE_DIRECTORY ${folder})
  foreach(name magick convert mogrify identify compare composite montage)
    file(CREATE_LINK ${command} ${folder}/${name} SYMBOLIC)
  endforeach()
endfunction()

# pixwind_test(<name> <folder> [HALVES] [USES <target>...])
# The GoogleTest program test_<name>, from every .cpp file in the folder, as one CTest test, or as
# two that can run side by side.
function(pixwind_test name folder)
  cmake_parse_arguments(PARSE_ARGV 2 ARG HALVES "" USES)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(test_${name} PRIVATE -O1)
  target_link_libraries(test_${name} PRIVATE ${ARG_USES} GTest::gmock GTest::gtest_main)
  # No cache: it would be the user's, and PoCL takes most of a second to give each binary.
  set(run ${CMAKE_COMMAND} -E env PIXWIND_CACHE_DIR=/dev/null)
  if(ARG_HALVES)
    foreach(half 0 1)
      add_test(NAME ${name}_${half} COMMAND ${run} GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${half}
                                            $<TARGET_FILE:test_${name}>)
    endforeach()
  else()
    add_test(NAME ${name} COMMAND ${run} $<TARGET_FILE:test_${name}>)
  endif()
endfunction()
