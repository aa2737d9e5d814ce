# The runtime as programs link it: see loader.h.

# Each loader holds a copy, so it has only what it needs.
add_library(cu2cl_runtime_image SHARED)
target_link_libraries(cu2cl_runtime_image PRIVATE ${runtime_parts} cu2cl_archives)
target_link_options(cu2cl_runtime_image PRIVATE LINKER:-Bsymbolic-functions LINKER:--gc-sections LINKER:--as-needed
  $<$<CONFIG:Release>:LINKER:--strip-all>)
set_target_properties(cu2cl_runtime_image PROPERTIES
  OUTPUT_NAME cu2cl_core
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB_RECURSE headers ../include/*.h)
add_custom_command(
  OUTPUT entry_points.inc
  COMMAND "${CMAKE_C_COMPILER}" -E -P -w "-I${PROJECT_SOURCE_DIR}/runtime-shim/include" -x c
          "${CMAKE_CURRENT_SOURCE_DIR}/runtime_headers.h" -o declarations.i
  COMMAND "${CMAKE_COMMAND}" -DINPUT=declarations.i -DOUTPUT=entry_points.inc
          -P "${CMAKE_CURRENT_SOURCE_DIR}/list_entry_points.cmake"
  DEPENDS runtime_headers.h list_entry_points.cmake ${headers}
  COMMENT "Listing the runtime's entry points"
  VERBATIM)
add_custom_target(cu2cl_entry_points DEPENDS entry_points.inc)

set(image "${CMAKE_CURRENT_BINARY_DIR}/libcu2cl_core.so")
set_source_files_properties(loader.cpp PROPERTIES
  COMPILE_DEFINITIONS "CU2CL_RUNTIME_IMAGE=\"${image}\""
  OBJECT_DEPENDS "${image}")

add_library(cu2cl_runtime STATIC entry_points.cpp loader.cpp)
target_compile_definitions(cu2cl_runtime PRIVATE CU2CL_STATIC)
add_library(cu2cl_runtime_shared SHARED entry_points.cpp loader.cpp)
cu2cl_version_symbols(cu2cl_runtime_shared)

foreach(target cu2cl_runtime cu2cl_runtime_shared)
  add_dependencies(${target} cu2cl_runtime_image cu2cl_entry_points)
  target_include_directories(${target} PRIVATE .. "${CMAKE_CURRENT_BINARY_DIR}" PUBLIC ../include)
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-lto)
  target_link_libraries(${target} PUBLIC ${CMAKE_DL_LIBS})
endforeach()
