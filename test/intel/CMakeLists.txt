include(../programs.cmake)

cu2cl_add_layer(gpu_layer)

set(runtime "${PROJECT_SOURCE_DIR}/.deps/intel")
if(NOT EXISTS "${runtime}/etc/OpenCL/vendors" OR NOT CU2CL_BUILD_TRANSLATOR)
  message(NOTICE "Intel's runtime for CPUs was not found, so nothing will run in sub-groups")
  return()
endif()

set(conformance "${PROJECT_SOURCE_DIR}/test/conformance")
set(work --work "${PROJECT_BINARY_DIR}/test/conformance")

# Adds a test of CASE, which is a conformance case or else a source here: add_intel_test(NAME CASE SCRIPT OPTION...).
function(add_intel_test name case)
  set(source "${conformance}/${case}.cu")
  if(NOT EXISTS "${source}")
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/${case}.cu")
  endif()
  cu2cl_add_program_test(${name} DEVICE cpu COMMAND "${Python3_EXECUTABLE}" -B ${ARGN} "${source}" ${work})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED ${case}
    ENVIRONMENT "OCL_ICD_VENDORS=${runtime}/etc/OpenCL/vendors;LD_LIBRARY_PATH=${runtime}/lib")
endfunction()

file(GLOB sources RELATIVE "${conformance}" CONFIGURE_DEPENDS "${conformance}/warp/*.cu" "${conformance}/in_step/*.cu")
# These meet faults of its compiler.
list(APPEND sources core/device_printf_formats.cu)
if(CU2CL_CCCL_DIR)
  list(APPEND sources cccl/pipeline_and_barrier.cu)
endif()
foreach(source IN LISTS sources)
  cmake_path(REMOVE_EXTENSION source OUTPUT_VARIABLE case)
  add_intel_test(intel/${case} ${case} "${conformance}/run" --run-only)
endforeach()

# Adds the test GPU/CASE. Further arguments go to run.py.
function(add_gpu_test gpu case)
  add_intel_test(${gpu}/${case} ${case} "${CMAKE_CURRENT_SOURCE_DIR}/run.py" ${ARGN}
    --layer $<TARGET_FILE:gpu_layer> --gpu ${gpu})
endfunction()

# Distributions' compilers may be older than Arc B, so this only runs.
add_gpu_test(bmg ptx/mma_m16n8_f16_bf16)

find_program(CU2CL_OCLOC ocloc)
if(NOT CU2CL_OCLOC)
  message(NOTICE "ocloc was not found, so nothing will be compiled for Intel's GPUs")
  return()
endif()
set(ocloc --ocloc "${CU2CL_OCLOC}")
foreach(case core/control_flow_divergent core/kernel_args_by_value warp/vote_match_reduce)
  add_gpu_test(tgllp ${case} ${ocloc})
endforeach()
foreach(case in_step/warp_in_step warp/block_reduce_first_warp warp/shuffle_widths_types)
  add_gpu_test(dg2 ${case} ${ocloc})
endforeach()
add_gpu_test(dg2 ptx/mma_m16n8_f16_bf16 ${ocloc} --expect "dpas\\.8x8")
add_gpu_test(dg2 last_block ${ocloc} --expect "fence\\.ugm\\.evict\\.(gpu|tile)")
add_gpu_test(dg2 warp_sum ${ocloc} --peer "${CMAKE_CURRENT_SOURCE_DIR}/warp_sum.cl")
