if(NOT TARGET cu2cl_cublas)
  return()
endif()
include(../programs.cmake)

# Its objects also link with NVIDIA's libraries, which is how to check an expectation against them.
add_executable(cublas_test
  legacy_test.cpp level1_test.cpp level2_test.cpp level3_test.cpp large_triangles_test.cpp long_vectors_test.cpp
  lt_test.cpp products_test.cpp reference.cpp status_test.cpp)
target_link_libraries(cublas_test PRIVATE cu2cl_cublas GTest::gtest_main)
target_compile_options(cublas_test PRIVATE -O0)
set_source_files_properties(reference.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_target_properties(cublas_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")

# Building the kernels takes most of the time, so on the CPU two of the four precisions stand for all.
cu2cl_add_program_test(cpu/cublas DEVICE cpu COMMAND cublas_test --gtest_filter=-*/1.*:*/2.*:LargeProduct/3.*)
# With this variable, CLBlast and the tiles do what the system's BLAS did above.
cu2cl_add_program_test(portable/cublas DEVICE cpu
  COMMAND "${CMAKE_COMMAND}" -E env CU2CL_PORTABLE=1 $<TARGET_FILE:cublas_test> --gtest_filter=Products.*:LargeProduct/0.*)
# Only with it does a CPU solve in a chain of blocks, and multiply a symmetric matrix by rows.
cu2cl_add_program_test(portable/cublas_triangles DEVICE cpu
  COMMAND "${CMAKE_COMMAND}" -E env CU2CL_PORTABLE=1 $<TARGET_FILE:cublas_test>
    --gtest_filter=LargeTriangles/0.*:LargeTriangles/3.*-*BeyondTheCache)
if(CU2CL_HAS_NVIDIA_GPU)
  cu2cl_add_program_test(nvidia/cublas DEVICE NVIDIA COMMAND cublas_test)
endif()
