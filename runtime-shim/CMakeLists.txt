# Only what the public headers declare is exported.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(module)
add_subdirectory(device)

# Only OpenCL's headers are needed: the loader is opened at run time.
find_path(CU2CL_OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
find_package(Threads REQUIRED)

add_library(cu2cl_core OBJECT
  core/access_checks.cpp
  core/address_space.cpp
  core/array.cpp
  core/assumptions.cpp
  core/background.cpp
  core/buffer_addresses.cpp
  core/child_launches.cpp
  core/connection.cpp
  core/context.cpp
  core/cooperation.cpp
  core/device_choice.cpp
  core/device_output.cpp
  core/device_properties.cpp
  core/device_report.cpp
  core/disk_cache.cpp
  core/host_loans.cpp
  core/kernel_arguments.cpp
  core/kernel_definition.cpp
  core/kernel_source.cpp
  core/kernels_in_flight.cpp
  core/launch.cpp
  core/loaded_module.cpp
  core/memory.cpp
  core/module.cpp
  core/pool.cpp
  core/printf_format.cpp
  core/process.cpp
  core/ptx_edits.cpp
  core/runtime.cpp
  core/settings.cpp
  core/slab.cpp
  core/source_index.cpp
  core/specializer.cpp
  core/stream.cpp
  core/stream_set.cpp
  core/texture.cpp
  core/tokens.cpp
  core/trace.cpp
  core/transfer.cpp
  opencl/api.cpp
  opencl/device_info.cpp
  opencl/objects.cpp
  opencl/pocl_cache.cpp
  opencl/queue.cpp
  os/loaded_files.cpp)
if(WIN32)
  target_sources(cu2cl_core PRIVATE os/windows.cpp)
else()
  target_sources(cu2cl_core PRIVATE
    os/posix.cpp os/posix_driver_calls.cpp os/posix_faults.cpp os/posix_loaded_files.cpp os/posix_random.cpp
    os/posix_signals.cpp)
endif()
add_library(cu2cl_api OBJECT
  api/allocation.cpp
  api/arrays.cpp
  api/capture.cpp
  api/devices.cpp
  api/errors.cpp
  api/events.cpp
  api/graph_launches.cpp
  api/graph_nodes.cpp
  api/graph_queries.cpp
  api/graphics.cpp
  api/graphs.cpp
  api/kernels.cpp
  api/managed_hints.cpp
  api/old_graphics.cpp
  api/old_launches.cpp
  api/opencl_interop.cpp
  api/peers.cpp
  api/per_thread_stream.cpp
  api/pools.cpp
  api/sharing.cpp
  api/stream_hints.cpp
  api/streams.cpp
  api/texture_references.cpp
  api/textures.cpp
  api/transfers.cpp
  api/user_objects.cpp
  driver/contexts.cpp
  driver/devices.cpp
  driver/launches.cpp
  driver/library.cpp
  driver/memory.cpp
  driver/modules.cpp
  driver/streams.cpp
  driver/textures.cpp
  driver/transfers.cpp
  driver/unsupported.cpp
  graph/block.cpp
  graph/capture.cpp
  graph/dot.cpp
  graph/executable.cpp
  graph/graph.cpp
  graph/operation.cpp
  opengl/api.cpp
  opengl/objects.cpp)

# A unity build must keep the folders apart: the two APIs have helpers of the same names.
get_target_property(api_sources cu2cl_api SOURCES)
foreach(source IN LISTS api_sources)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
set_target_properties(cu2cl_api PROPERTIES UNITY_BUILD_MODE GROUP)

# cuGetProcAddress finds every function that cuda.h declares.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/cuda.h include/cu2cl/driver/arrays.h)
file(READ include/cuda.h driver_header)
file(READ include/cu2cl/driver/arrays.h driver_arrays_header)
string(REGEX MATCHALL "CUresult cu[A-Za-z0-9_]+" driver_functions "${driver_header}${driver_arrays_header}")
list(TRANSFORM driver_functions REPLACE "CUresult (.*)" "CU2CL_ENTRY_POINT(\\1)\n")
list(JOIN driver_functions "" driver_functions)
file(CONFIGURE OUTPUT generated/driver_entry_points.inc CONTENT "${driver_functions}")
target_include_directories(cu2cl_api PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

foreach(target cu2cl_core cu2cl_api)
  target_include_directories(${target} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/include")
  target_include_directories(${target} SYSTEM PUBLIC "${CU2CL_OPENCL_INCLUDE_DIR}")
  target_link_libraries(${target} PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
set(runtime_parts cu2cl_api cu2cl_core cu2cl_module cu2cl_device_library)

# For the project's own programs that use more than the runtime's public functions.
add_library(cu2cl_internals STATIC)
target_link_libraries(cu2cl_internals PUBLIC ${runtime_parts})

# Lets a shared library export only CUDA's functions, apart from NVIDIA's.
function(cu2cl_version_symbols target)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/loader/symbols.map")
endfunction()

if(WIN32)
  add_library(cu2cl_runtime STATIC)
  add_library(cu2cl_runtime_shared SHARED)
  target_link_libraries(cu2cl_runtime PUBLIC ${runtime_parts})
  target_link_libraries(cu2cl_runtime_shared PRIVATE ${runtime_parts})
else()
  add_subdirectory(loader)
endif()
set_target_properties(cu2cl_runtime cu2cl_runtime_shared PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# Programs load it by a name that NVIDIA's toolkit lacks, since that is often on LD_LIBRARY_PATH.
set_target_properties(cu2cl_runtime_shared PROPERTIES OUTPUT_NAME cudart SOVERSION cu2cl)

file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
