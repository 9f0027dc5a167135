# One static library a layer. scripts/check_layers.py keeps includes from pointing up them.

find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

pixwind_layer(core base platform core jpeg USES fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
# As an object by itself it is linked only into the command; the library sets no signal handler.
set_source_files_properties(platform/ending_signals.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
pixwind_layer(plan plan USES pixwind_core)
target_sources(pixwind_plan PRIVATE backends/tensor_packing.cpp) # what all back ends share
pixwind_layer(reference backends/reference USES pixwind_plan)

pixwind_layer(cpu backends/cpu USES pixwind_plan)
target_include_directories(pixwind_cpu SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
  target_include_directories(pixwind_cpu SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
endif()
# With a jump table the point interpreter runs at half the speed on Zen 3: branches predict better.
set_source_files_properties(backends/cpu/simd/kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-jump-tables)

find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
set(kernel_folder ${CMAKE_CURRENT_SOURCE_DIR}/backends/opencl/kernels)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${kernel_folder}/*.cl)
add_custom_command(
  OUTPUT kernel_sources.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${kernel_folder} -DOUTPUT=kernel_sources.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
  DEPENDS ${kernels} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake)
pixwind_layer(opencl backends/opencl USES pixwind_plan)
target_sources(pixwind_opencl PRIVATE kernel_sources.cpp)
target_include_directories(pixwind_opencl SYSTEM PUBLIC ${OPENCL_INCLUDE_DIR})

find_package(nlohmann_json 3 REQUIRED)
pixwind_layer(exec choice exec remote USES pixwind_reference pixwind_cpu pixwind_opencl)
target_link_libraries(pixwind_exec PRIVATE nlohmann_json::nlohmann_json)
# The JSON templates are slow to optimise.
set_source_files_properties(choice/rates.cpp api/pipeline_json.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_subdirectory(codecs)

# Listing the option files here is what lets a new operation be one new file.
file(GLOB option_files CONFIGURE_DEPENDS ops/*/options/*.cpp)
list(TRANSFORM option_files REPLACE ".*/(.*)\\.cpp" "PIXWIND_OPTION_FILE(\\1)")
list(JOIN option_files "\n" option_files)
file(CONFIGURE OUTPUT option_files.inc CONTENT "${option_files}\n")
pixwind_layer(ops ops USES pixwind_plan pixwind_codecs)
target_include_directories(pixwind_ops PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Only their headers: the libraries are loaded at first use.
pkg_check_modules(DRAWING REQUIRED cairo freetype2 fontconfig raqm)
target_include_directories(pixwind_ops SYSTEM PRIVATE ${DRAWING_INCLUDE_DIRS})

pixwind_layer(api api USES pixwind_ops pixwind_exec)
target_link_libraries(pixwind_api PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(pixwind_api PRIVATE PIXWIND_VERSION="${PROJECT_VERSION}")
target_compile_features(pixwind_api INTERFACE cxx_std_20)
add_library(pixwind::pixwind ALIAS pixwind_api)
