# One static library a layer, so that a call against the direction of the layers fails to link.

pixwind_layer(core core USES fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/codecs/CMakeLists.txt)
  add_subdirectory(codecs)
endif()
