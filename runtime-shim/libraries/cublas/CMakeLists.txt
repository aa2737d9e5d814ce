# Only the header is needed: the library is opened at run time.
find_path(CU2CL_CLBLAST_INCLUDE_DIR clblast_c.h)
if(CU2CL_CLBLAST_INCLUDE_DIR)
  include_directories(SYSTEM "${CU2CL_CLBLAST_INCLUDE_DIR}" "${CU2CL_OPENCL_INCLUDE_DIR}")
  set(clblast clblast.cpp)
else()
  message(NOTICE "CLBlast's header was not found, so large matrix products will be slower: install libclblast-dev")
  set(clblast without_clblast.cpp)
endif()

cu2cl_add_library(cublas
  ALIASES cublasLt
  SOURCES
    arguments.cpp ${clblast} entry_points.cpp handles.cpp lapack.cpp legacy.cpp level1.cpp level2.cpp level3.cpp
    lt_descriptions.cpp lt_matmul.cpp matrix.cpp operations.cpp rotations.cpp status.cpp system_blas.cpp xt.cpp
    chained_solve.cu elementwise.cu factorizations.cu mirrored_product.cu plain_product.cu reductions.cu
    tf32_product.cu tf32_slices.cu tiled_product.cu vector_products.cu vector_solve.cu warp_product.cu
    warpgroup_product.cu)
