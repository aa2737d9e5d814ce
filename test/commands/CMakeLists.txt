if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

foreach(suite compiler_driver inputs installation port reports toolkit)
  cu2cl_add_program_test(commands/${suite} DEVICE cpu
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
endforeach()
