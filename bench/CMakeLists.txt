add_executable(time_pixwind time_pixwind.cpp)
target_link_libraries(time_pixwind PRIVATE pixwind::pixwind)
