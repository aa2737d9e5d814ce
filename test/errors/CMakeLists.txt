if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

foreach(suite bad_input bad_usage child_launches deadlock device_errors limits surroundings wmma)
  cu2cl_add_program_test(errors/${suite} DEVICE cpu
    COMMAND ${CU2CL_WORKSPACE_PYTHON} "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
endforeach()
