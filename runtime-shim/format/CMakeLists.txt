# By its header, since its package would bring all of /usr/include into a cross build.
find_path(CU2CL_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)

# What opens archives: see archive.h. The translator adds itself to this target.
add_library(cu2cl_archives INTERFACE)
if(NOT CU2CL_BUILD_TRANSLATOR)
  target_sources(cu2cl_archives INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/no_archives.cpp")
endif()

add_library(cu2cl_format OBJECT description.cpp image.cpp primitives.cpp)
target_include_directories(cu2cl_format PUBLIC "${PROJECT_SOURCE_DIR}/runtime-shim")
target_include_directories(cu2cl_format SYSTEM PRIVATE "${CU2CL_JSON_INCLUDE_DIR}")
