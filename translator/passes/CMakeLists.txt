add_library(cu2cl_passes STATIC
  common/call_hoisting.cpp
  common/state_machine.cpp
  legalize/allow_type_punning.cpp
  legalize/drop_unsafe_restrict.cpp
  legalize/inline_wrappers.cpp
  legalize/legalize_kernel_parameters.cpp
  legalize/match_cuda_arithmetic.cpp
  legalize/pass_module_variables.cpp
  legalize/pass_thread_state.cpp
  legalize/remove_recursion.cpp
  legalize/tidy_casts.cpp
  matrices/expand_products.cpp
  spaces/fold_space_queries.cpp
  spaces/infer_spaces.cpp
  spaces/lower_run_time_pointers.cpp
  spaces/place_field_pointers.cpp
  spaces/pointer_conversions.cpp
  threads/add_scheduled_forms.cpp
  threads/deferred_returns.cpp
  threads/implicit_waits.cpp
  threads/initialize_shuffled_variables.cpp
  threads/stop_after_traps.cpp
  threads/thread_scheduling.cpp)
target_link_libraries(cu2cl_passes PUBLIC cu2cl_analysis)
