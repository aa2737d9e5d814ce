cu2cl_add_clang_library(cu2cl_host
  device_functions.cpp editor.cpp epilogue.cpp file_text.cpp headers.cpp interface.cpp kernels.cpp keys.cpp lambdas.cpp
  linkage.cpp rewriter.cpp spelling.cpp strict_classes.cpp template_arguments.cpp token_text.cpp)
target_link_libraries(cu2cl_host PUBLIC cu2cl_parse)
