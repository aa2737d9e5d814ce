if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

cu2cl_add_program_test(cpu/selftest DEVICE cpu
  COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/selftest_test.py")
if(CU2CL_HAS_NVIDIA_GPU)
  cu2cl_add_program_test(nvidia/selftest DEVICE NVIDIA COMMAND "${PROJECT_BINARY_DIR}/bin/cu2cl" --selftest)
endif()
