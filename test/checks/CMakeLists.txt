if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

cu2cl_add_program_test(checks/bugs DEVICE cpu
  COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/bugs_test.py" Bugs)
cu2cl_add_program_test(checks/profile DEVICE cpu
  COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/profile_test.py")

find_program(CU2CL_GDB gdb)
if(CU2CL_GDB)
  cu2cl_add_program_test(checks/debugger DEVICE cpu
    COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/debugger_test.py")
else()
  message(NOTICE "gdb was not found, so its test is left out")
endif()

if(CU2CL_HAS_NVIDIA_GPU)
  cu2cl_add_program_test(nvidia/checks/bugs DEVICE NVIDIA
    COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/bugs_test.py" Bugs)
endif()
