# A file may use what the files before it define.
set(sources
  target.cl
  drivers.cl
  pointers.cl
  lane_atomics.cl
  synchronization.cl
  coherence.cl
  atomics.cl
  cache_hints.cl
  integer.cl
  int128.cl
  simd.cl
  soft_float.cl
  rounding.cl
  lane_math.cl
  math.cl
  built_ins.cl
  division.cl
  trigonometry.cl
  special_functions.cl
  wide.cl
  soft_double.cl
  soft_double_exact.cl
  soft_double_math.cl
  soft_double_special.cl
  small_float.cl
  ptx.cl
  ptx_copies.cl
  ptx_reals.cl
  ptx_matrices.cl
  fast_math.cl
  language.cl
  texture.cl
  texture_filter.cl
  texture_coordinates.cl
  texture_sampling.cl
  surface.cl
  heap.cl
  indices.cl
  votes.cl
  output.cl
  children.cl
  warp.cl
  checks.cl
  block_checks.cl
  matrix_rows.cl
  products.cl
  wave_operands.cl
  amd_matrices.cl
  intel_matrices.cl
  wave_products.cl
  amd_fragments.cl
  intel_fragments.cl
  fragments.cl
  scheduler.cl
  warp_scheduler.cl
  lanes.cl
  lane_exchanges.cl
  lane_warps.cl
  lane_matrix_rows.cl
  lane_products.cl
  lane_fragments.cl)

set(library "${PROJECT_BINARY_DIR}/share/cu2cl/cu2cl.cl")
set(literal "${CMAKE_CURRENT_BINARY_DIR}/library_source.inc")
add_custom_command(
  OUTPUT "${library}" "${literal}"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${sources}" "-DLIBRARY=${library}" "-DLITERAL=${literal}" -P concatenate.cmake
  DEPENDS ${sources} concatenate.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Joining the OpenCL C support library"
  VERBATIM)

add_library(cu2cl_device_library OBJECT library.cpp "${literal}")
target_include_directories(cu2cl_device_library
  PUBLIC "${PROJECT_SOURCE_DIR}/runtime-shim"
  PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
