include(../programs.cmake)

cu2cl_add_program_test(cpu/soft_double/mathematics DEVICE cpu
  COMMAND "${PROJECT_BINARY_DIR}/bin/cu2cl" --run --extended-lambda "${CMAKE_CURRENT_SOURCE_DIR}/mathematics.cu")
set_tests_properties(cpu/soft_double/mathematics PROPERTIES ENVIRONMENT CU2CL_HIDE=double)
