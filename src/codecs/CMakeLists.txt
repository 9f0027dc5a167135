pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET GLOBAL
                  libjpeg libpng libisal zlib libtiff-4>=4.5 libwebp libwebpdemux libwebpmux lcms2 pugixml
                  libmd libdeflate)
find_package(GIF 5.2 REQUIRED)

# Loading a shared library takes some 0.2 ms, and the codecs need fourteen. A program with the
# property PIXWIND_STATIC takes their archives instead. JBIG-KIT is under the GPL, and stays out.
set(archives "")
foreach(name ${CODECS_STATIC_LIBRARIES} gif)
  find_library(ARCHIVE_${name} lib${name}.a HINTS ${CODECS_STATIC_LIBRARY_DIRS})
  mark_as_advanced(ARCHIVE_${name})
  if(ARCHIVE_${name} AND NOT name MATCHES "^(jbig|m|pthread|dl)$")
    list(APPEND archives ${ARCHIVE_${name}})
  else()
    list(APPEND archives ${name})
  endif()
endforeach()
add_library(pixwind_codec_archives INTERFACE)
list(REMOVE_DUPLICATES archives)
list(JOIN archives , archives)
target_link_libraries(pixwind_codec_archives INTERFACE "$<LINK_GROUP:RESCAN,${archives}>")
target_link_directories(pixwind_codec_archives INTERFACE ${CODECS_STATIC_LIBRARY_DIRS})

set(is_static $<BOOL:$<TARGET_PROPERTY:PIXWIND_STATIC>>)
pixwind_layer(codecs . ../io USES pixwind_core $<${is_static}:pixwind_codec_archives>
              $<$<NOT:${is_static}>:PkgConfig::CODECS> $<$<NOT:${is_static}>:GIF::GIF>)

# Plain loops over rows, written for the compiler to vectorise.
set_source_files_properties(png/filters.cpp common/packing.cpp tiff/strips.cpp
                            PROPERTIES COMPILE_OPTIONS -O3)

# These libraries are loaded when a file first needs them, so the build takes only their headers,
# and the name of the version that those belong to.
set(sonames "")
function(pixwind_loaded_library name header folder)
  pkg_check_modules(LOADED_${name} REQUIRED lib${name})
  find_library(LIBRARY_${name} ${name} HINTS ${LOADED_${name}_LIBRARY_DIRS} REQUIRED)
  find_path(HEADERS_${name} ${header} HINTS ${LOADED_${name}_INCLUDE_DIRS} REQUIRED)
  mark_as_advanced(LIBRARY_${name} HEADERS_${name})
  if(NOT HEADERS_${name} IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    file(GLOB users ${folder}/*.cpp)
    set_source_files_properties(${users} PROPERTIES COMPILE_OPTIONS -isystem${HEADERS_${name}})
  endif()
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${LIBRARY_${name}} OUTPUT_VARIABLE facts
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" facts "${facts}")
  set(sonames "${sonames} ${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
pixwind_loaded_library(heif libheif/heif.h heif)
pixwind_loaded_library(jxl jxl/decode.h jxl)
pixwind_loaded_library(openjp2 openjpeg.h jp2)
pixwind_loaded_library(qpdf qpdf/qpdf-c.h pdf)
set_property(GLOBAL PROPERTY PIXWIND_SONAMES ${sonames})
if(PIXWIND_STANDALONE)
  # It meets many systems, so it also takes these earlier versions, whose calls the codecs know.
  string(APPEND sonames " libjxl.so.0.10 libjxl.so.0.9 libjxl.so.0.8 libjxl.so.0.7 libqpdf.so.29")
endif()
set_source_files_properties(common/loaded_library.cpp
                            PROPERTIES COMPILE_DEFINITIONS PIXWIND_SONAMES="${sonames}")
