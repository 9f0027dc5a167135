find_package(nlohmann_json 3 REQUIRED)

# A library of its own, so that it can be fuzzed.
add_library(pixwind_parser STATIC catalogue.cpp command_line.cpp verb_options.cpp)
target_include_directories(pixwind_parser PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pixwind_parser PUBLIC pixwind::pixwind)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources catalogue.cpp command_line.cpp verb_options.cpp static_fmt.cpp)
add_executable(pixwind_cli ${sources})
set_target_properties(pixwind_cli PROPERTIES OUTPUT_NAME pixwind)
target_link_libraries(pixwind_cli PRIVATE pixwind_parser nlohmann_json::nlohmann_json)
set_source_files_properties(reports.cpp PROPERTIES COMPILE_OPTIONS -O0) # the JSON templates are slow to optimise

pixwind_links(${PROJECT_BINARY_DIR}/links ../bin/pixwind)

if(NOT CMAKE_CROSSCOMPILING AND NOT PIXWIND_SANITIZE)
  set(topics man bash zsh fish)
  set(files man/man1/pixwind.1 bash-completion/completions/pixwind zsh/site-functions/_pixwind
            fish/vendor_completions.d/pixwind.fish)
  foreach(topic file IN ZIP_LISTS topics files)
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    add_custom_command(TARGET pixwind_cli POST_BUILD
                       COMMAND pixwind_cli --help ${topic} > ${PROJECT_BINARY_DIR}/share/${file})
  endforeach()
endif()
