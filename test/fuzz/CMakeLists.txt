if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()

add_library(fuzz_readers STATIC readers.cpp)
target_link_libraries(fuzz_readers PUBLIC cu2cl_command_line cu2cl_linker cu2cl_format cu2cl_ptx)

cu2cl_add_test(mutations_test SOURCES mutations_test.cpp LIBRARIES fuzz_readers)
target_compile_definitions(mutations_test PRIVATE "CU2CL_FUZZ_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

# The entry is always compiled, but only `scripts/fuzz` needs libFuzzer to link it.
add_library(fuzzer_entry OBJECT fuzzer_main.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzz_readers)
add_executable(fuzzer EXCLUDE_FROM_ALL)
target_link_libraries(fuzzer PRIVATE fuzzer_entry)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
