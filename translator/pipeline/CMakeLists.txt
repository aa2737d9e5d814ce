add_library(cu2cl_pipeline STATIC
  description.cpp
  pass_list.cpp
  program.cpp)
target_link_libraries(cu2cl_pipeline PUBLIC cu2cl_passes cu2cl_printer)
