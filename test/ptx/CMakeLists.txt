if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

cu2cl_add_program_test(ptx/messages DEVICE cpu
  COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/ptx_test.py" Messages)
if(CU2CL_HAS_NVIDIA_GPU)
  cu2cl_add_program_test(ptx/hopper DEVICE NVIDIA
    COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/ptx_test.py" Hopper)
endif()
