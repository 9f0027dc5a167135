find_package(GTest REQUIRED)

pixwind_test(backends backends USES pixwind::pixwind)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/codecs/CMakeLists.txt)
  add_subdirectory(codecs)
endif()
