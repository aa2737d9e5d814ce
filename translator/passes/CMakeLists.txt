add_library(cu2cl_passes STATIC
  add_scheduled_forms.cpp allow_type_punning.cpp call_hoisting.cpp drop_unsafe_restrict.cpp fold_space_queries.cpp
  implicit_waits.cpp infer_spaces.cpp inline_wrappers.cpp legalize_kernel_parameters.cpp lower_run_time_pointers.cpp
  match_cuda_arithmetic.cpp pass_module_variables.cpp pass_thread_state.cpp pipeline.cpp place_field_pointers.cpp
  pointer_analysis.cpp pointer_conversions.cpp pointer_graph.cpp remove_recursion.cpp
  state_machine.cpp stop_after_traps.cpp thread_scheduling.cpp tidy_casts.cpp uniformity.cpp)
target_link_libraries(cu2cl_passes PUBLIC cu2cl_ir)
