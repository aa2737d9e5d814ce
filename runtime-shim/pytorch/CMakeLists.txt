# PyTorch's CUDA device. Only its kernels are built here. The rest is compiled at first use, against the user's PyTorch.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

add_library(cu2cl_torch_kernels SHARED)
target_compile_definitions(cu2cl_torch_kernels PRIVATE CU2CL_LIBRARY)
target_link_libraries(cu2cl_torch_kernels PRIVATE cu2cl::cudart_static)
# A bad index fails an assertion, as it does in PyTorch.
cu2cl_target_cuda_sources(cu2cl_torch_kernels
  kernels/lookup.cu kernels/map.cu kernels/random.cu kernels/reduce.cu kernels/resample.cu kernels/windows.cu
  OPTIONS -arch=sm_80 -UNDEBUG)
install(TARGETS cu2cl_torch_kernels LIBRARY DESTINATION lib)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/cu2cl")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/cu2cl/pytorch" SYMBOLIC)
install(DIRECTORY include plugin python DESTINATION share/cu2cl/pytorch PATTERN __pycache__ EXCLUDE)
install(FILES kernels/functions.def kernels/kernels.h DESTINATION share/cu2cl/pytorch/kernels)
