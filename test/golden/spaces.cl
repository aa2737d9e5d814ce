#define WIDTH 4

// Is called with global, shared and private memory.
float weightedSum_global(global const float *values, global const float *restrict weights) {
    float sum = 0.0f;
    for (int i = 0; i < WIDTH; ++i) {
        sum += weights[i] * values[i];
    }
    return sum;
}

// Is called with global, shared and private memory.
float weightedSum_local(local const float *values, global const float *restrict weights) {
    float sum = 0.0f;
    for (int i = 0; i < WIDTH; ++i) {
        sum += weights[i] * values[i];
    }
    return sum;
}

// Is called with global, shared and private memory.
float weightedSum_private(const float *values, global const float *restrict weights) {
    float sum = 0.0f;
    for (int i = 0; i < WIDTH; ++i) {
        sum += weights[i] * values[i];
    }
    return sum;
}

float load_float_in_any_space(CU2CL_ANY const float *pointer) {
    if (cu_has_generic_space()) {
        return *(CU2CL_GENERIC const float *)cu_as_generic((ulong)pointer);
    }
    if (cu_is_shared((ulong)pointer)) {
        return *(local const float *)cu_as_shared((ulong)pointer);
    }
    if (cu_is_private((ulong)pointer)) {
        return *(const float *)cu_as_private((ulong)pointer);
    }
    return *pointer;
}

kernel void sums(global const float *input, global float *output, int useCache, global const float *restrict weights) {
    const uint thread_x = get_local_id(0);

    local float cache[WIDTH] __attribute__((aligned(16)));
    float own[WIDTH];

    if (thread_x < WIDTH) {
        cache[thread_x] = input[thread_x];
    }
    for (int i = 0; i < WIDTH; ++i) {
        own[i] = thread_x + i;
    }
    cu_syncthreads();

    // Only the launch says where this one points.
    CU2CL_ANY const float *chosen = useCache ? (CU2CL_ANY float *)cu_address(cache) : input;
    output[thread_x] = weightedSum_global(input, weights) + weightedSum_local(cache, weights) +
                       weightedSum_private(own, weights) + load_float_in_any_space(&chosen[0]);
}
