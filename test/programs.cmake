# For tests that translate and run whole programs.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
# Runs a script that imports commands/workspace.py.
set(CU2CL_WORKSPACE_PYTHON
  "${CMAKE_COMMAND}" -E env "PYTHONPATH=${CMAKE_CURRENT_LIST_DIR}/commands" "${Python3_EXECUTABLE}" -B)
execute_process(COMMAND nvidia-smi --list-gpus RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
string(COMPARE EQUAL "${status}" 0 CU2CL_HAS_NVIDIA_GPU)

# Adds a test with the built commands first on the PATH: cu2cl_add_program_test(name [DEVICE choice] COMMAND word...).
function(cu2cl_add_program_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" DEVICE COMMAND)
  add_test(NAME ${name} COMMAND ${ARG_COMMAND})
  set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin"
    "CU2CL_CACHE_DIR=set:${PROJECT_BINARY_DIR}/test/kernel-cache"
    "CU2CL_DEVICE=set:${ARG_DEVICE}")
endfunction()
