if(TARGET translator_test)
  target_sources(translator_test PRIVATE
    add_scheduled_forms_test.cpp
    align_punned_variables_test.cpp
    allow_type_punning_test.cpp
    call_hoisting_test.cpp
    drop_unsafe_restrict_test.cpp
    fold_space_queries_test.cpp
    infer_spaces_test.cpp
    initialize_shuffled_variables_test.cpp
    inline_wrappers_test.cpp
    legalize_kernel_parameters_test.cpp
    load_record_arguments_test.cpp
    lower_run_time_pointers_test.cpp
    make_lane_forms_test.cpp
    match_cuda_arithmetic_test.cpp
    pass_module_variables_test.cpp
    pass_test.cpp
    place_field_pointers_test.cpp
    remove_recursion_test.cpp
    shield_unrolled_counters_test.cpp
    stop_after_traps_test.cpp
    tidy_casts_test.cpp
    zero_unset_variables_test.cpp)
endif()
