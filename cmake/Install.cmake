# The shared library, what `cmake --install` puts in place, and the Debian package.

include(CMakePackageConfigHelpers)

# From the objects that the command is made of too. These two layers define the public functions.
add_library(pixwind_shared SHARED $<TARGET_OBJECTS:pixwind_api> $<TARGET_OBJECTS:pixwind_exec>)
target_link_libraries(pixwind_shared PRIVATE pixwind_ops pixwind_exec)
target_compile_features(pixwind_shared INTERFACE cxx_std_20)
target_include_directories(pixwind_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set(exports ${CMAKE_CURRENT_LIST_DIR}/package/exports.map)
# It is never unloaded, since its threads last as long as the process.
target_link_options(pixwind_shared PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
if(NOT PIXWIND_SANITIZE)
  target_link_options(pixwind_shared PRIVATE LINKER:--no-undefined)
endif()
# Until 1.0, a minor version may add fields to the public structures.
set_target_properties(pixwind_shared PROPERTIES
  OUTPUT_NAME pixwind EXPORT_NAME pixwind LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

install(TARGETS pixwind_shared EXPORT pixwind
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/pixwind TYPE INCLUDE COMPONENT development)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pixwind)
install(EXPORT pixwind NAMESPACE pixwind:: FILE pixwindConfig.cmake DESTINATION ${package_folder}
        COMPONENT development)
write_basic_package_version_file(package/pixwindConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/pixwindConfigVersion.cmake DESTINATION ${package_folder}
        COMPONENT development)

# Its paths start from the file itself, so that the prefix may move.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/package/pixwind.pc.in package/pixwind.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/pixwind.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT development)

install(TARGETS pixwind_cli COMPONENT command)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ TYPE DATA COMPONENT command OPTIONAL)
set(links_folder ${CMAKE_INSTALL_LIBEXECDIR}/pixwind)
file(RELATIVE_PATH command_from_links ${CMAKE_INSTALL_FULL_LIBEXECDIR}/pixwind ${CMAKE_INSTALL_FULL_BINDIR}/pixwind)
pixwind_links(${PROJECT_BINARY_DIR}/package/links ${command_from_links})
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/links/ DESTINATION ${links_folder} COMPONENT command)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/package/pixwind.service DESTINATION lib/systemd/user COMPONENT command)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC COMPONENT command)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The pixwind project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast photo and page operations, on the CPU or a GPU")
  set(CPACK_PACKAGE_DESCRIPTION
      "A command that takes ImageMagick's options, and a C++ library, with the
same pixels on every device. To use it as convert, mogrify or magick, put
/usr/${links_folder} at the front of PATH.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package/ForDebian.cmake)
  set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package/InstalledSize.cmake)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  # These are loaded or run at first use, so dpkg-shlibdeps does not see them. By Debian's policy,
  # libheif.so.1 is in libheif1, and libopenjp2.so.7 in libopenjp2-7.
  get_property(codecs GLOBAL PROPERTY PIXWIND_SONAMES)
  string(REGEX REPLACE "([0-9])\\.so\\." "\\1-" codecs "${codecs}")
  string(REPLACE ".so." "" codecs "${codecs}")
  string(REPLACE " " ", " codecs "${codecs}")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "ocl-icd-libopencl1 | libopencl1, libcairo2, libraqm0, fonts-dejavu-core${codecs}, \
poppler-utils, librsvg2-bin")
  # The driver is the GPU maker's.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-icd)
  include(CPack)
endif()
