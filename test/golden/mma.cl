#define kInputsPerLane 4
#define kOutputsPerLane 8

uint thread_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

typedef struct cuda_half {
    ushort x;
} cuda_half;

typedef uint cu_aliasing_uint __attribute__((may_alias));

// The warp computes four products of an 8x4 by a 4x8 matrix. The instruction takes halves two to a register.
kernel void multiply(global const cuda_half *a, global const cuda_half *b, global float *d) {
    const uint thread_x = get_local_id(0);

    global const cu_aliasing_uint *pairsA = (global const cu_aliasing_uint *)(a + kInputsPerLane * thread_x);
    global const cu_aliasing_uint *pairsB = (global const cu_aliasing_uint *)(b + kInputsPerLane * thread_x);
    float c[kOutputsPerLane] = {};
#if CU2CL_HAS_PTX(70)
    __asm__ volatile("mma.sync.aligned.row.col.m8n8k4.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, "
                     "{%10, %11}, {%0, %1, %2, %3, %4, %5, %6, %7};"
                     : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7])
                     : "r"(pairsA[0]), "r"(pairsA[1]), "r"(pairsB[0]), "r"(pairsB[1]));
#else
    {
        uint own[4] = {pairsA[0], pairsA[1], pairsB[0], pairsB[1]};
        uint gathered[32];
        for (uint i = 0u; i < 32u; ++i) {
            gathered[i] = cu_shfl(0xffffffffu, own[i / 8u], cu_mma_quad_pair_source(thread_rank() % 32u, i), 32u);
        }
        float d0 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 0u, c[0], true, true, false);
        float d1 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 1u, c[1], true, true, false);
        float d2 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 2u, c[2], true, true, false);
        float d3 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 3u, c[3], true, true, false);
        float d4 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 4u, c[4], true, true, false);
        float d5 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 5u, c[5], true, true, false);
        float d6 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 6u, c[6], true, true, false);
        float d7 = cu_mma_quad_pair(gathered, thread_rank() % 32u, 7u, c[7], true, true, false);
        c[0] = d0;
        c[1] = d1;
        c[2] = d2;
        c[3] = d3;
        c[4] = d4;
        c[5] = d5;
        c[6] = d6;
        c[7] = d7;
    }
#endif
    for (int i = 0; i < kOutputsPerLane; ++i) {
        d[kOutputsPerLane * thread_x + i] = c[i];
    }
}
