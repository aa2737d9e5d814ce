# Written by cu2cl. To build: cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(sums LANGUAGES CXX)

# On another machine, name cu2cl's directory with -DCMAKE_PREFIX_PATH.
find_package(cu2cl 0.1.0 REQUIRED PATHS /opt/cu2cl)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Not the Release type, whose NDEBUG would remove assertions.
if(NOT CMAKE_BUILD_TYPE AND NOT MSVC)
  add_compile_options(-O2)
endif()

add_executable(sums)
cu2cl_target_translated_sources(sums sums.cpp)
target_link_libraries(sums PUBLIC cu2cl::libraries cu2cl::cudart_static)
