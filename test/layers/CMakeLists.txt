find_package(OpenCL REQUIRED)

add_library(layer_support OBJECT layer.cpp)
set_target_properties(layer_support PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(layer_support PUBLIC "${PROJECT_SOURCE_DIR}/test")
target_include_directories(layer_support SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(layer_support PUBLIC CL_TARGET_OPENCL_VERSION=300)

# Builds NAME.cpp of the calling folder as a layer for OPENCL_LAYERS.
function(cu2cl_add_layer name)
  add_library(${name} MODULE ${name}.cpp)
  target_link_libraries(${name} PRIVATE layer_support)
endfunction()
