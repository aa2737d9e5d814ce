include(../programs.cmake)

# Later releases of CCCL need the driver API.
find_path(CU2CL_CCCL thrust/sort.h PATHS "${PROJECT_SOURCE_DIR}/.deps/cccl/include" NO_DEFAULT_PATH)
if(NOT CU2CL_CCCL)
  message(NOTICE "CCCL 3.0 was not found, so the host side of a Thrust program will not be tested")
  return()
endif()

set(program "${CMAKE_CURRENT_BINARY_DIR}/sort")
cu2cl_add_program_test(build/thrust/sort
  COMMAND cu2cl-cc -ccbin g++ -std=c++17 -I "${CU2CL_CCCL}" "${CMAKE_CURRENT_SOURCE_DIR}/sort.cu"
          -Xlinker --wrap=cu2clRegisterKernel -o "${program}")
cu2cl_add_program_test(cpu/thrust/sort DEVICE cpu COMMAND "${program}")
set_tests_properties(build/thrust/sort PROPERTIES FIXTURES_SETUP thrust/sort)
set_tests_properties(cpu/thrust/sort PROPERTIES FIXTURES_REQUIRED thrust/sort)
