find_package(OpenCL REQUIRED)

cu2cl_add_test(device_test
  SOURCES amd_warp_test.cpp harness.cpp math_test.cpp memory_test.cpp rounding_test.cpp small_float_test.cpp
    xorwow_test.cpp
  LIBRARIES cu2cl_device_library OpenCL::OpenCL)
target_compile_definitions(device_test PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(device_test PRIVATE "${PROJECT_SOURCE_DIR}/runtime-shim/include")

# Clang compiles the whole library for the devices that CI does not have. Without `static`, no function is dropped.
# Loops whose bounds only a caller knows cannot then be unrolled.
find_program(CU2CL_OPENCL_CLANG NAMES clang-19 clang)
function(add_library_test name)
  add_test(NAME library/${name} COMMAND "${CU2CL_OPENCL_CLANG}" -x cl -cl-std=CL1.2 -Wall -Werror -Wno-pass-failed -Dstatic= -S
    "${PROJECT_BINARY_DIR}/share/cu2cl/cu2cl.cl" -o ${name}.s ${ARGN})
endfunction()
if(CU2CL_OPENCL_CLANG)
  set(nvidia -target nvptx64-nvidia-nvcl -Xclang -cl-ext=+all)
  set(amd -target amdgcn-amd-amdhsa -nogpulib -DCU2CL_AMD)
  add_library_test(sm_52 ${nvidia} -DCU2CL_NVIDIA=520)
  add_library_test(sm_90_fast_math ${nvidia} -DCU2CL_NVIDIA=900 -DCU2CL_FAST_MATH)
  add_library_test(gfx803 ${amd} -mcpu=gfx803)
  add_library_test(gfx1100 ${amd} -mcpu=gfx1100)
  add_library_test(no_double -target spir64 -emit-llvm -Xclang -cl-ext=-cl_khr_fp64)
endif()
