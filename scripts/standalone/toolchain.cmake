# Makes CMake look for headers and libraries among the pinned ones, and never in the system.
set(CMAKE_PREFIX_PATH $ENV{PIXWIND_LIBRARIES} $ENV{PIXWIND_SYSROOT}/usr)
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
