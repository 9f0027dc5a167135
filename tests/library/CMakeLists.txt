# The public API, through the shared library. The OpenCL loader is the stand-in, so that the device
# has memory of its own.
pixwind_test(library . USES $<IF:$<TARGET_EXISTS:pixwind_shared>,pixwind_shared,pixwind::pixwind>)
target_include_directories(test_library PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_library PRIVATE SPECIMENS="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(test_library PRIVATE -O0)
target_link_options(test_library PRIVATE LINKER:--disable-new-dtags)
set_target_properties(test_library PROPERTIES BUILD_RPATH ${PROJECT_BINARY_DIR}/standin)
add_dependencies(test_library standin)
