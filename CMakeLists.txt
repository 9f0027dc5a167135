cmake_minimum_required(VERSION 3.25)
project(pixwind VERSION 0.1.0 LANGUAGES CXX)

option(PIXWIND_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PIXWIND_STATIC_CLI "Link the codec libraries into the command, which then starts sooner" ON)
option(PIXWIND_WERROR "Treat compiler warnings as errors" OFF)
set(PIXWIND_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Settings.cmake)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(src)
add_subdirectory(cli)
if(PIXWIND_STATIC_CLI AND NOT PIXWIND_SANITIZE)
  set_target_properties(pixwind_cli PROPERTIES PIXWIND_STATIC ON)
endif()
add_subdirectory(bench)
if(PIXWIND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
