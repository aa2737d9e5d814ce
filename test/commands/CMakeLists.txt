if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()
include(../programs.cmake)

foreach(suite compiler_driver device_link editing inputs installation kernels_only libraries modules port reports runtime_alone
    shared_libraries stored_pointers toolkit)
  cu2cl_add_program_test(commands/${suite} DEVICE cpu
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
endforeach()

set(build_tools "${PROJECT_SOURCE_DIR}/.deps/build_tools/bin")
set(build_tools_test "${CMAKE_COMMAND}" -E env "BUILD_TOOLS=${build_tools}"
  "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/build_tools_test.py")
if(EXISTS "${build_tools}/sccache")
  cu2cl_add_program_test(commands/meson_and_sccache DEVICE cpu COMMAND ${build_tools_test} Meson Sccache)
else()
  message(NOTICE "The current Meson and sccache were not found, so their tests are left out")
endif()
find_program(CU2CL_OPEN_MPI ompi_info)
if(CU2CL_OPEN_MPI)
  cu2cl_add_program_test(commands/mpi DEVICE cpu COMMAND ${build_tools_test} Mpi)
else()
  message(NOTICE "Open MPI was not found, so its test is left out")
endif()

cu2cl_add_layer(watching_layer)
cu2cl_add_program_test(commands/first_use DEVICE cpu
  COMMAND "${CMAKE_COMMAND}" -E env "WATCHING_LAYER=$<TARGET_FILE:watching_layer>"
          "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/first_use_test.py")
if(CU2CL_HAS_NVIDIA_GPU)
  cu2cl_add_program_test(nvidia/commands/kernels_only DEVICE NVIDIA
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/kernels_only_test.py")
  cu2cl_add_program_test(nvidia/commands/editing DEVICE NVIDIA
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/editing_test.py")
endif()
