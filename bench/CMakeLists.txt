foreach(program time_pixwind time_jpeg)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE pixwind::pixwind)
endforeach()
