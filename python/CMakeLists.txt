# The extension module pixwind._core. pip builds it for a wheel; `make test` builds it in place, for
# the interpreter that PIXWIND_PYTHON names.

if(NOT SKBUILD)
  set(Python_EXECUTABLE ${PIXWIND_PYTHON})
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
if(SKBUILD_SABI_COMPONENT)
  set(abi STABLE_ABI)
endif()
nanobind_add_module(pixwind_python ${abi} NB_SUPPRESS_WARNINGS NB_DOMAIN pixwind ${sources})
set(package ${CMAKE_CURRENT_BINARY_DIR}/pixwind)
set_target_properties(pixwind_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(pixwind_python PRIVATE pixwind::pixwind)
target_link_options(pixwind_python PRIVATE LINKER:--exclude-libs,ALL)
if(TARGET nanobind-static)
  set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # not ours to lint
endif()

if(PIXWIND_STANDALONE)
  # It exports only its entry, so that its C++ library and another in the process never mix. The
  # unwinder stays the system's, which is the one that glibc ends a thread with.
  set_target_properties(pixwind_python PROPERTIES PIXWIND_STATIC ON)
  target_link_options(pixwind_python PRIVATE -static-libstdc++
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(SKBUILD)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME python)
  install(TARGETS pixwind_python DESTINATION pixwind)
  install(TARGETS pixwind_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})

  if(PIXWIND_STANDALONE)
    configure_file(${PIXWIND_STANDALONE} NOTICES COPYONLY)
  else()
    execute_process(COMMAND sh ${PROJECT_SOURCE_DIR}/scripts/notices.sh COMMAND_ERROR_IS_FATAL ANY
                    OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/NOTICES)
  endif()
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/NOTICES DESTINATION ${SKBUILD_METADATA_DIR}/licenses)

  # The module also holds nanobind and its hash map, whose notice heads its header.
  file(GLOB notices ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
  file(GLOB hash_map ${nanobind_DIR}/../ext/robin_map/include/tsl/robin_map.h)
  if(hash_map)
    file(READ ${hash_map} header)
    string(FIND "${header}" "#ifndef" length)
    file(READ ${hash_map} notice LIMIT ${length})
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.robin_map "${notice}")
    list(APPEND notices ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.robin_map)
  endif()
  install(FILES ${notices} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/nanobind)
  return()
endif()

# With links to the rest of the package beside the module, this folder serves as PYTHONPATH.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pixwind pixwind/*)
file(MAKE_DIRECTORY ${package})
foreach(name ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pixwind/${name} ${package}/${name} SYMBOLIC)
endforeach()

if(PIXWIND_TESTS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider
                               ${PROJECT_SOURCE_DIR}/tests/python)
  set_tests_properties(python PROPERTIES ENVIRONMENT
                       "PIXWIND=$<TARGET_FILE:pixwind_cli>;PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}")
endif()
