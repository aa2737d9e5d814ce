cu2cl_add_clang_library(cu2cl_reader
  calls.cpp constants.cpp conversions.cpp directives.cpp expressions.cpp functions.cpp kernels.cpp prelude.cpp
  read_module.cpp statements.cpp types.cpp)
target_link_libraries(cu2cl_reader PUBLIC cu2cl_frontend PRIVATE cu2cl_parse)
