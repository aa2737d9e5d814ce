find_program(CU2CL_PYTORCH_PYTHON python PATHS "${PROJECT_SOURCE_DIR}/.deps/pytorch/bin" NO_DEFAULT_PATH
  DOC "A Python that has a CPU build of PyTorch")
if(NOT CU2CL_BUILD_TRANSLATOR OR NOT CU2CL_PYTORCH_PYTHON)
  message(NOTICE "The tests of PyTorch's device are left out: set CU2CL_PYTORCH_PYTHON to a Python with PyTorch")
  return()
endif()
include(../programs.cmake)

# Users' machines compile the plug-in. This target only shows its sources to the compiler's warnings and clang-tidy.
set(pytorch "${PROJECT_SOURCE_DIR}/runtime-shim/pytorch")
execute_process(
  COMMAND "${CU2CL_PYTORCH_PYTHON}" -c "from torch.utils.cpp_extension import include_paths; print(*include_paths(), sep=';', end='')"
  OUTPUT_VARIABLE pytorch_headers COMMAND_ERROR_IS_FATAL ANY)
file(GLOB plugin_sources CONFIGURE_DEPENDS "${pytorch}/plugin/*/*.cpp")
add_library(cu2cl_pytorch_plugin OBJECT ${plugin_sources})
target_compile_options(cu2cl_pytorch_plugin PRIVATE -O0)
target_include_directories(cu2cl_pytorch_plugin PRIVATE "${pytorch}" "${pytorch}/plugin")
target_include_directories(cu2cl_pytorch_plugin SYSTEM PRIVATE
  "${pytorch}/include" "${PROJECT_SOURCE_DIR}/runtime-shim/include" ${pytorch_headers})

# add_pytorch_test(NAME DEVICE SETTING SCRIPT [ARGUMENT...])
function(add_pytorch_test name device setting script)
  cu2cl_add_program_test(${name} DEVICE ${device}
    COMMAND "${CMAKE_COMMAND}" -E env ${setting} "${PROJECT_BINARY_DIR}/bin/cu2cl-env" "${CU2CL_PYTORCH_PYTHON}" -B -W ignore
            "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
endfunction()

function(add_device_tests prefix device setting)
  add_pytorch_test(${prefix}/device ${device} "${setting}" device_test.py)
  add_pytorch_test(${prefix}/networks ${device} "${setting}" networks_test.py)
  add_pytorch_test(${prefix}/operators ${device} "${setting}" compare_operators.py --samples 4)
endfunction()

add_device_tests(cpu/pytorch/shared cpu "")
# With this setting a CPU is treated as a GPU is: our kernels run, and the other operators work on copies.
add_device_tests(cpu/pytorch/copied cpu CU2CL_PORTABLE=1)
add_pytorch_test(cpu/pytorch/distributed cpu "" distributed_test.py)
add_pytorch_test(cpu/pytorch/extensions cpu "" extensions_test.py)
add_pytorch_test(cpu/pytorch/plugin cpu "" plugin_test.py)
if(CU2CL_HAS_NVIDIA_GPU)
  add_device_tests(nvidia/pytorch NVIDIA "")
endif()
