# By its header, since its package would bring all of /usr/include into a cross build.
find_path(CU2CL_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)

add_library(cu2cl_format OBJECT description.cpp image.cpp primitives.cpp)
target_include_directories(cu2cl_format PUBLIC "${PROJECT_SOURCE_DIR}/runtime-shim")
target_include_directories(cu2cl_format SYSTEM PRIVATE "${CU2CL_JSON_INCLUDE_DIR}")
