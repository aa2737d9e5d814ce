# Builds with AMD's own compiler library, which also has the device libraries of the newest chips.
find_library(CU2CL_COMGR amd_comgr PATHS "${PROJECT_SOURCE_DIR}/.deps/comgr/lib" /opt/rocm/lib NO_DEFAULT_PATH)
find_program(CU2CL_OBJDUMP NAMES llvm-objdump-19 llvm-objdump)
if(NOT CU2CL_COMGR OR NOT CU2CL_AMD_CLANG OR NOT CU2CL_OBJDUMP)
  message(NOTICE "comgr, Clang or llvm-objdump was not found, so nothing will be compiled by AMD's own compiler")
  return()
endif()

function(add_comgr_test target case instruction)
  cu2cl_add_program_test(comgr/${target}/${case} COMMAND ${compile} "${conformance}/${case}.cu"
    --comgr "${CU2CL_COMGR}" --objdump "${CU2CL_OBJDUMP}" --target ${target} --expect ${instruction} ${ARGN})
endfunction()

file(GLOB cases RELATIVE "${conformance}" CONFIGURE_DEPENDS "${conformance}/warp/*.cu")
list(TRANSFORM cases REPLACE "[.]cu$" "")
set(targets gfx942 gfx1201)
foreach(case IN LISTS cases)
  list(POP_FRONT targets target)
  list(APPEND targets ${target})
  add_comgr_test(${target} ${case} s_endpgm)
endforeach()

add_comgr_test(gfx1030 warp/partial_masks ds_bpermute)
add_comgr_test(gfx942 ptx/hgemm_pipelined v_mfma --define CU2CL_UNISON)
add_comgr_test(gfx1100 ptx/hgemm_pipelined v_wmma)
add_comgr_test(gfx1201 ptx/hgemm_pipelined v_wmma)
