if(NOT TARGET cu2cl_host)
  return()
endif()

find_program(CU2CL_TEST_GXX NAMES g++ ${CMAKE_CXX_COMPILER} REQUIRED)
find_program(CU2CL_TEST_CLANGXX NAMES clang++-19 clang++ ${CMAKE_CXX_COMPILER} REQUIRED)

add_library(host_test_runtime STATIC recording_runtime.cpp)
target_include_directories(host_test_runtime SYSTEM PRIVATE "${PROJECT_SOURCE_DIR}/runtime-shim/include")

cu2cl_add_test(host_test SOURCES fixture.cpp files_test.cpp programs_test.cpp LIBRARIES cu2cl_host)
add_dependencies(host_test host_test_runtime)
target_include_directories(host_test PRIVATE ..)
target_compile_definitions(host_test PRIVATE
  "HEADER_DIRECTORY=\"${PROJECT_SOURCE_DIR}/runtime-shim/include\""
  "PROGRAM_DIRECTORY=\"${CMAKE_CURRENT_SOURCE_DIR}/programs\""
  "RECORDING_RUNTIME=\"$<TARGET_FILE:host_test_runtime>\""
  "GXX=\"${CU2CL_TEST_GXX}\"" "CLANGXX=\"${CU2CL_TEST_CLANGXX}\"")
