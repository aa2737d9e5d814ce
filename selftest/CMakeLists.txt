add_executable(cu2cl-selftest isolation.cpp main.cpp)
cu2cl_target_cuda_sources(cu2cl-selftest assumptions.cu driver_probes.cu kernel_checks.cu runtime_checks.cu
  OPTIONS -std=c++20)
target_include_directories(cu2cl-selftest PRIVATE .)
target_link_libraries(cu2cl-selftest PRIVATE cu2cl_internals cu2cl_archives)
target_compile_definitions(cu2cl-selftest PRIVATE CU2CL_VERSION="${PROJECT_VERSION}")
set_target_properties(cu2cl-selftest PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
install(TARGETS cu2cl-selftest DESTINATION libexec)
