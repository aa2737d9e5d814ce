if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

cu2cl_add_program_test(lanes/verdicts DEVICE cpu
  COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/verdicts_test.py")
cu2cl_add_program_test(lanes/waits DEVICE cpu
  COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/waits_test.py")
foreach(name corners mathematics)
  cu2cl_add_program_test(lanes/${name} DEVICE cpu
    COMMAND "${PROJECT_BINARY_DIR}/bin/cu2cl" --run --extended-lambda "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu")
endforeach()

find_program(CU2CL_ARM_CLANG NAMES clang-19 clang)
if(CU2CL_ARM_CLANG)
  cu2cl_add_program_test(arm/lanes DEVICE cpu
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/arm_test.py" "${CU2CL_ARM_CLANG}")
endif()
