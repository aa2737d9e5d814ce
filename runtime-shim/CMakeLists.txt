# Only what the public headers declare is exported.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(format)
add_subdirectory(device)

# Only OpenCL's headers are needed: the loader is opened at run time.
find_path(CU2CL_OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
find_package(Threads REQUIRED)

add_library(cu2cl_core OBJECT
  common/forks.cpp
  common/settings.cpp
  context/context.cpp
  context/device_properties.cpp
  context/process.cpp
  context/registry.cpp
  context/transfer.cpp
  devices/choice.cpp
  devices/devices.cpp
  devices/failures.cpp
  devices/handles.cpp
  devices/report.cpp
  launch/access_checks.cpp
  launch/assumptions.cpp
  launch/child_launches.cpp
  launch/cooperation.cpp
  launch/fault_reports.cpp
  launch/kernel_arguments.cpp
  launch/launch.cpp
  launch/launch_times.cpp
  launch/launcher.cpp
  launch/loaded_kernel.cpp
  launch/loaded_module.cpp
  launch/planning.cpp
  launch/preloading.cpp
  launch/specializer.cpp
  launch/traced_launches.cpp
  launch/tuning.cpp
  launch/variable_contents.cpp
  memory/address_space.cpp
  memory/buffer_addresses.cpp
  memory/changes.cpp
  memory/exposure.cpp
  memory/host_mappings.cpp
  memory/leaks.cpp
  memory/memory.cpp
  memory/pool.cpp
  memory/row_kernels.cpp
  memory/slab.cpp
  memory/watch.cpp
  opencl/api.cpp
  opencl/device_info.cpp
  opencl/objects.cpp
  opencl/queue.cpp
  os/loaded_files.cpp
  programs/background.cpp
  programs/chainer.cpp
  programs/cl_context.cpp
  programs/device_code.cpp
  programs/disk_cache.cpp
  programs/forms.cpp
  programs/kernel_definition.cpp
  programs/kernel_source.cpp
  programs/marked_places.cpp
  programs/module.cpp
  programs/origins.cpp
  programs/progress.cpp
  programs/source_index.cpp
  programs/source_lines.cpp
  programs/tokens.cpp
  programs/warp_probe.cpp
  streams/chain.cpp
  streams/device_output.cpp
  streams/kernels_in_flight.cpp
  streams/printf_format.cpp
  streams/stream.cpp
  streams/stream_set.cpp
  targets/advice.cpp
  targets/amd.cpp
  targets/driver.cpp
  targets/installed.cpp
  targets/intel.cpp
  targets/lone_gpu_driver.cpp
  targets/mesa.cpp
  targets/nvidia.cpp
  targets/nvidia_chains.cpp
  targets/nvidia_constants.cpp
  targets/nvidia_kernels.cpp
  targets/nvidia_module.cpp
  targets/nvidia_pager.cpp
  targets/nvidia_ptx.cpp
  targets/nvidia_registers.cpp
  targets/oclgrind.cpp
  targets/pocl.cpp
  targets/pocl_cache.cpp
  targets/pointer_calls.cpp
  textures/array.cpp
  textures/texture.cpp
  tracing/summary.cpp
  tracing/trace.cpp)
target_include_directories(cu2cl_core SYSTEM PRIVATE "${CU2CL_JSON_INCLUDE_DIR}")
if(WIN32)
  target_sources(cu2cl_core PRIVATE os/windows.cpp)
else()
  target_sources(cu2cl_core PRIVATE
    os/posix.cpp os/posix_callers.cpp os/posix_device_files.cpp os/posix_driver_calls.cpp os/posix_faults.cpp
    os/posix_loaded_files.cpp os/posix_process.cpp os/posix_random.cpp os/posix_signals.cpp)
endif()
add_library(cu2cl_api OBJECT
  api/driver/contexts.cpp
  api/driver/devices.cpp
  api/driver/forwarded.cpp
  api/driver/launches.cpp
  api/driver/library.cpp
  api/driver/memory.cpp
  api/driver/modules.cpp
  api/driver/old_launches.cpp
  api/driver/references.cpp
  api/driver/refusals.cpp
  api/driver/stream_values.cpp
  api/driver/streams.cpp
  api/driver/textures.cpp
  api/driver/transfers.cpp
  api/runtime/allocation.cpp
  api/runtime/annotations.cpp
  api/runtime/arrays.cpp
  api/runtime/capture.cpp
  api/runtime/devices.cpp
  api/runtime/errors.cpp
  api/runtime/events.cpp
  api/runtime/graph_launches.cpp
  api/runtime/graph_nodes.cpp
  api/runtime/graph_queries.cpp
  api/runtime/graphics.cpp
  api/runtime/graphs.cpp
  api/runtime/kernels.cpp
  api/runtime/managed_hints.cpp
  api/runtime/old_graphics.cpp
  api/runtime/old_launches.cpp
  api/runtime/opencl_interop.cpp
  api/runtime/peers.cpp
  api/runtime/per_thread_stream.cpp
  api/runtime/pools.cpp
  api/runtime/stream_hints.cpp
  api/runtime/streams.cpp
  api/runtime/texture_references.cpp
  api/runtime/textures.cpp
  api/runtime/transfers.cpp
  api/runtime/user_objects.cpp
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
file(GLOB driver_headers CONFIGURE_DEPENDS include/cuda.h include/cudaProfiler.h include/cu2cl/driver/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${driver_headers})
set(driver_declarations "")
foreach(header IN LISTS driver_headers)
  file(READ "${header}" text)
  string(APPEND driver_declarations "${text}")
endforeach()
string(REGEX MATCHALL "CUresult cu[A-Za-z0-9_]+" driver_functions "${driver_declarations}")
list(TRANSFORM driver_functions REPLACE "CUresult (.*)" "CU2CL_ENTRY_POINT(\\1)\n")
list(JOIN driver_functions "" driver_functions)
file(CONFIGURE OUTPUT generated/driver_entry_points.inc CONTENT "${driver_functions}")
include(api/refusals.cmake)
cu2cl_list_refusals(generated/refusals.inc
  include/cu2cl/sharing_api.h include/cu2cl/unsupported_api.h include/cu2cl/driver/sharing.h include/cu2cl/driver/unsupported.h)
target_include_directories(cu2cl_api PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

foreach(target cu2cl_core cu2cl_api)
  target_include_directories(${target} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/include")
  target_include_directories(${target} SYSTEM PUBLIC "${CU2CL_OPENCL_INCLUDE_DIR}")
  target_link_libraries(${target} PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
set(runtime_parts cu2cl_api cu2cl_core cu2cl_format cu2cl_device_library)

# For the project's own programs that use more than the runtime's public functions. They also link `cu2cl_archives`.
add_library(cu2cl_internals STATIC)
target_link_libraries(cu2cl_internals PUBLIC ${runtime_parts})

# Lets a shared library export only CUDA's functions, apart from the toolkit's.
function(cu2cl_version_symbols target)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/loader/symbols.map")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
endfunction()

if(WIN32)
  add_library(cu2cl_runtime STATIC)
  add_library(cu2cl_runtime_shared SHARED)
  target_link_libraries(cu2cl_runtime PUBLIC ${runtime_parts} PRIVATE cu2cl_archives)
  target_link_libraries(cu2cl_runtime_shared PRIVATE ${runtime_parts} cu2cl_archives)
else()
  add_subdirectory(loader)
endif()
set_target_properties(cu2cl_runtime cu2cl_runtime_shared PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# Programs load it by a name that the CUDA toolkit lacks, since that is often on LD_LIBRARY_PATH.
set_target_properties(cu2cl_runtime_shared PROPERTIES OUTPUT_NAME cudart SOVERSION cu2cl)

file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
