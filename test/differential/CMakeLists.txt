include(../programs.cmake)

cu2cl_add_program_test(differential DEVICE cpu COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py")
