include(../programs.cmake)

set(conformance "${PROJECT_SOURCE_DIR}/test/conformance")

# Runs the AMD back end's logic on the CPU. With 0 lanes, the builtins are missing and the runtime must fall back.
cu2cl_add_layer(wave_layer)
function(add_wave_test case lanes)
  set(name wave${lanes}/${case})
  cu2cl_add_program_test(${name} DEVICE AMD COMMAND "${Python3_EXECUTABLE}" "${conformance}/run" --run-only
    "${conformance}/${case}.cu" --work "${PROJECT_BINARY_DIR}/test/conformance")
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED ${case}
    ENVIRONMENT "OPENCL_LAYERS=$<TARGET_FILE:wave_layer>;WAVE_LANES=${lanes};CU2CL_CACHE_MB=0;POCL_KERNEL_CACHE=0")
endfunction()
foreach(lanes 32 64)
  add_wave_test(warp/shuffle_widths_types ${lanes})
  add_wave_test(warp/vote_match_reduce ${lanes})
endforeach()
add_wave_test(warp/vote_match_reduce 0)

find_program(CU2CL_AMD_CLANG NAMES clang-19 clang)
set(compile "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/compile.py" --clang "${CU2CL_AMD_CLANG}")
include(comgr.cmake)

find_path(CU2CL_AMD_DEVICE_LIBS ocml.bc
  PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}" /opt/rocm PATH_SUFFIXES amdgcn/bitcode NO_DEFAULT_PATH)
if(NOT CU2CL_AMD_CLANG OR NOT CU2CL_AMD_DEVICE_LIBS)
  message(NOTICE "Clang or ROCm's device libraries were not found, so nothing will be compiled for AMD GPUs")
  return()
endif()

list(APPEND compile --device-libs "${CU2CL_AMD_DEVICE_LIBS}")

file(GLOB cases RELATIVE "${conformance}" CONFIGURE_DEPENDS "${conformance}/core/*.cu" "${conformance}/cxx/*.cu"
  "${conformance}/warp/*.cu" "${conformance}/ptx/*.cu")
# Cases that take long, or have nothing that depends on the target, get one target each, in turn.
set(for_one_target "^cxx/|/(cg_|table_|mma_all_shapes|wmma_f)")
set(targets gfx803 gfx1100 gfx90a gfx1010)
foreach(case IN LISTS cases)
  cmake_path(REMOVE_EXTENSION case OUTPUT_VARIABLE name)
  set(choice "")
  if(case MATCHES "${for_one_target}")
    list(POP_FRONT targets target)
    list(APPEND targets ${target})
    set(choice --target ${target})
  endif()
  cu2cl_add_program_test(amd/${name} COMMAND ${compile} "${conformance}/${case}" ${choice})
endforeach()

cu2cl_add_program_test(amd/threadfence_has_agent_scope
  COMMAND ${compile} "${CMAKE_CURRENT_SOURCE_DIR}/threadfence.cu" --expect "fence syncscope(\"agent\") seq_cst")
cu2cl_add_program_test(amd/shuffles_use_ds_bpermute
  COMMAND ${compile} "${conformance}/warp/partial_masks.cu" --expect "llvm.amdgcn.ds.bpermute")
cu2cl_add_program_test(amd/products_use_wmma
  COMMAND ${compile} "${conformance}/ptx/mma_m16n8_f16_bf16.cu" --target gfx1100 --expect "llvm.amdgcn.wmma")
cu2cl_add_program_test(amd/products_use_mfma
  COMMAND ${compile} "${conformance}/ptx/mma_m16n8_f16_bf16.cu" --target gfx90a --define CU2CL_UNISON
          --expect "llvm.amdgcn.mfma")
cu2cl_add_program_test(amd/chips COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/chip_test.py")
