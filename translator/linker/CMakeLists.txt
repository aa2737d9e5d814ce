add_library(cu2cl_linker STATIC
  linker.cpp
  merging.cpp
  record_merger.cpp
  unit.cpp)
target_link_libraries(cu2cl_linker PUBLIC cu2cl_diagnostics cu2cl_pipeline)
