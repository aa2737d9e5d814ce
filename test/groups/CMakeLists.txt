if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

cu2cl_add_program_test(groups DEVICE cpu
  COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/groups_test.py")
