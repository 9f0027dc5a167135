# A project of its own, which builds against an installed pixwind:
#   cmake -S examples -B /tmp/examples && cmake --build /tmp/examples

cmake_minimum_required(VERSION 3.16)
project(pixwind_examples CXX)

find_package(pixwind 0.1 REQUIRED)

foreach(name thumbnail in_memory last_pages)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE pixwind::pixwind)
endforeach()
