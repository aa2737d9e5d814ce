add_library(cu2cl_analysis STATIC
  divergence.cpp
  fragments.cpp
  lane_races.cpp
  lanes/arithmetic.cpp
  lanes/constraints.cpp
  lanes/evaluator.cpp
  lanes/lane_pair.cpp
  lanes/layout.cpp
  lanes/lockstep.cpp
  lanes/overlap.cpp
  lanes/paths.cpp
  lanes/polynomial.cpp
  lanes/primitive_calls.cpp
  lanes/regions.cpp
  lanes/symbols.cpp
  lanes/thread_memory.cpp
  lanes/tracer.cpp
  lanes/variance.cpp
  lanes/whole_block.cpp
  pointer_analysis.cpp
  pointer_graph.cpp
  reducibility.cpp
  spin_loops.cpp
  stored_pointers.cpp
  strides.cpp
  uniformity.cpp)
target_link_libraries(cu2cl_analysis PUBLIC cu2cl_ir)
