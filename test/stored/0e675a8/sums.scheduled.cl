typedef struct sum_main_lambda_frame {
    main_lambda term;
    int value;
    int distance;
    uint value_2;
} sum_main_lambda_frame;

kernel void sum_main_lambda_scheduled(main_lambda term,
                                      global int *total,
                                      global const int *restrict step,
                                      global cu_output *output) {
    local cu_block block;
    local cu_warps warps;
    sum_main_lambda_frame frames[cu_threads_per_item()];
    cu_thread threads[cu_threads_per_item()];
    volatile int pc[cu_threads_per_item()] = {};
    cu_start(threads, &block);
    do {
        for (int turn = 0; turn < cu_threads_per_item(); ++turn) {
            cu_thread *thread = &threads[turn];
            while (cu_is_running(thread)) {
                sum_main_lambda_frame *frame = &frames[cu_afresh(turn)];
                switch (pc[turn]) {
                case 0:
                    frame->term = term;
                    frame->value = main_lambda_call(&frame->term, get_local_id_of(thread, 0)) * *step;
                    frame->distance = 16;
                case 1:
                    if (!(frame->distance > 0)) {
                        pc[turn] = 3;
                        goto step_end;
                    }
                    pc[turn] = 4;
                    cu_shfl_down_wait(thread, 0xffffffffu, (uint)frame->value, (uint)frame->distance, 32u);
                    goto step_end;
                case 4:
                    frame->value_2 = cu_result(thread);
                    frame->value += (int)frame->value_2;
                case 2:
                    frame->distance /= 2;
                    pc[turn] = 1;
                    goto step_end;
                case 3:
                    if ((uint)get_local_id_of(thread, 0) % 32 == 0) {
                        atomic_add(total, frame->value);
                    }
                    cu_finish(thread);
                    goto step_end;
                }
            step_end:;
            }
        }
    } while (cu_schedule_lanes(threads, &block, &warps, pc, false, output, "'sum_main_lambda' is deadlocked: the mask of a warp operation names a lane that never comes to it"));
}
