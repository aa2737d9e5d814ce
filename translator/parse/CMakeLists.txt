cu2cl_add_clang_library(cu2cl_parse
  annotations.cpp collector.cpp constant_repairs.cpp dialect.cpp host_checks.cpp host_macros.cpp lambda_traits.cpp
  limits.cpp macro_limit.cpp omissions.cpp parse.cpp reading.cpp repairs.cpp target.cpp tokens.cpp type_limits.cpp walk.cpp)

if(NOT EXISTS "${LLVM_INSTALL_PREFIX}/lib/clang/${LLVM_VERSION_MAJOR}/include/stddef.h")
  message(FATAL_ERROR "Clang's own headers are missing from ${LLVM_INSTALL_PREFIX}/lib/clang: "
                      "install libclang-common-19-dev, or clang-19 from conda-forge")
endif()
target_link_libraries(cu2cl_parse PUBLIC cu2cl_diagnostics)
target_compile_definitions(cu2cl_parse PRIVATE "CU2CL_LLVM_PREFIX=\"${LLVM_INSTALL_PREFIX}\"")
