include(../programs.cmake)

set(needs_nvidia mma)

# A sample checks its own result, and exits with 0 if it is right.
file(GLOB samples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/samples/*.cu")
foreach(sample IN LISTS samples)
  cmake_path(GET sample STEM name)
  set(run "${PROJECT_BINARY_DIR}/bin/cu2cl" --run "${sample}")
  if(NOT name IN_LIST needs_nvidia)
    cu2cl_add_program_test(cpu/samples/${name} DEVICE cpu COMMAND ${run})
  endif()
  if(CU2CL_HAS_NVIDIA_GPU)
    cu2cl_add_program_test(nvidia/samples/${name} DEVICE NVIDIA COMMAND ${run})
  endif()
endforeach()

# Elsewhere it must still translate, and its launch must fail by name.
cu2cl_add_program_test(cpu/samples/mma_is_refused DEVICE cpu
  COMMAND "${PROJECT_BINARY_DIR}/bin/cu2cl" --run "${PROJECT_SOURCE_DIR}/samples/mma.cu")
set_tests_properties(cpu/samples/mma_is_refused PROPERTIES PASS_REGULAR_EXPRESSION "multiply.*PTX")
