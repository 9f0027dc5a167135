find_package(nlohmann_json 3 REQUIRED)

add_executable(pixwind_cli command_line.cpp help.cpp main.cpp reports.cpp)
set_target_properties(pixwind_cli PROPERTIES OUTPUT_NAME pixwind)
target_link_libraries(pixwind_cli PRIVATE pixwind::pixwind nlohmann_json::nlohmann_json)
set_source_files_properties(reports.cpp PROPERTIES COMPILE_OPTIONS -O0) # the JSON templates are slow to optimise
