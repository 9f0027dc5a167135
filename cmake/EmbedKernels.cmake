# cmake -DFOLDER=<kernels> -DOUTPUT=<file.cpp> -P EmbedKernels.cmake
# Defines opencl::kernel_source() over every .cl file in the folder and below it.

file(GLOB_RECURSE kernels RELATIVE ${FOLDER} ${FOLDER}/*.cl)
set(text "#include <string_view>\n\nnamespace pixwind::opencl {\n\n")
string(APPEND text "std::string_view kernel_source(std::string_view name) {\n")
foreach(kernel ${kernels})
  cmake_path(REMOVE_EXTENSION kernel OUTPUT_VARIABLE name)
  file(READ ${FOLDER}/${kernel} source)
  string(APPEND text "  if (name == \"${name}\") return R\"opencl(${source})opencl\";\n")
endforeach()
string(APPEND text "  return {};\n}\n\n}  // namespace pixwind::opencl\n")
file(WRITE ${OUTPUT} "${text}")
