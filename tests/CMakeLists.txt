find_package(GTest REQUIRED)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/codecs/CMakeLists.txt)
  add_subdirectory(codecs)
endif()
