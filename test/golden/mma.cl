#define kInputsPerLane 4
#define kOutputsPerLane 8

typedef struct cuda_half {
    ushort x;
} cuda_half;

typedef uint cu_aliasing_uint __attribute__((may_alias));

// The warp computes four products of an 8x4 by a 4x8 matrix. The instruction takes halves two to a register.
kernel void multiply(global const cuda_half *a, global const cuda_half *b, global float *d) {
    global const cu_aliasing_uint *pairsA = (global const cu_aliasing_uint *)(a + kInputsPerLane * (uint)get_local_id(0));
    global const cu_aliasing_uint *pairsB = (global const cu_aliasing_uint *)(b + kInputsPerLane * (uint)get_local_id(0));
    float c[kOutputsPerLane] = {};
    __asm__ volatile("mma.sync.aligned.row.col.m8n8k4.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11}, {%0, %1, %2, %3, %4, %5, %6, %7};"
                     : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7])
                     : "r"(pairsA[0]), "r"(pairsA[1]), "r"(pairsB[0]), "r"(pairsB[1]));
    for (int i = 0; i < kOutputsPerLane; ++i) {
        d[kOutputsPerLane * (uint)get_local_id(0) + i] = c[i];
    }
}
