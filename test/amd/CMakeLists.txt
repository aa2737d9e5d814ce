include(../programs.cmake)

find_program(CU2CL_AMD_CLANG NAMES clang-19 clang)
find_path(CU2CL_AMD_DEVICE_LIBS ocml.bc
  PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}" /opt/rocm PATH_SUFFIXES amdgcn/bitcode NO_DEFAULT_PATH)
if(NOT CU2CL_AMD_CLANG OR NOT CU2CL_AMD_DEVICE_LIBS)
  message(NOTICE "Clang or ROCm's device libraries were not found, so nothing will be compiled for AMD GPUs")
  return()
endif()

set(compile "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/compile.py" --clang "${CU2CL_AMD_CLANG}"
  --device-libs "${CU2CL_AMD_DEVICE_LIBS}" --library "${PROJECT_BINARY_DIR}/share/cu2cl/cu2cl.cl")

set(conformance "${PROJECT_SOURCE_DIR}/test/conformance")
file(GLOB cases RELATIVE "${conformance}" CONFIGURE_DEPENDS "${conformance}/core/*.cu" "${conformance}/cxx/*.cu"
  "${conformance}/warp/*.cu")
foreach(case IN LISTS cases)
  cmake_path(REMOVE_EXTENSION case OUTPUT_VARIABLE name)
  cu2cl_add_program_test(amd/${name} COMMAND ${compile} "${conformance}/${case}")
endforeach()

cu2cl_add_program_test(amd/threadfence_has_agent_scope
  COMMAND ${compile} "${CMAKE_CURRENT_SOURCE_DIR}/threadfence.cu" --expect "fence syncscope(\"agent\") seq_cst")
cu2cl_add_program_test(amd/shuffles_use_ds_bpermute
  COMMAND ${compile} "${conformance}/warp/partial_masks.cu" --expect "llvm.amdgcn.ds.bpermute")
