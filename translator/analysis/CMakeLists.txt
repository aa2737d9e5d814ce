add_library(cu2cl_analysis STATIC
  lane_races.cpp
  memory_use.cpp
  pointer_analysis.cpp
  pointer_graph.cpp
  polynomial.cpp
  stored_pointers.cpp
  uniformity.cpp)
target_link_libraries(cu2cl_analysis PUBLIC cu2cl_ir)
