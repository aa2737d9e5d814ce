include(../programs.cmake)

set(runner "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py")
cu2cl_add_program_test(differential/expressions DEVICE cpu COMMAND ${runner})
cu2cl_add_program_test(differential/warps DEVICE cpu COMMAND ${runner} --warps --count 50)
