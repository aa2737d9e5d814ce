uint repeated(float value) {
    const int kBits = 32;
    {
        uint bits = 0u;
        __builtin_memcpy(&bits, &value, 4);
        return bits;
    }
}

typedef struct __attribute__((aligned(8))) fragment_accumulator_16_16_16_float_void {
    float x[8];
} fragment_accumulator_16_16_16_float_void;

void fill_fragment_accumulator_16_16_16_float_void(fragment_accumulator_16_16_16_float_void *f, float value) {
    #pragma unroll
    for (int i = 0; i < 8; i++) {
        f->x[i] = value;
    }
}

void fill_fragment(fragment_accumulator_16_16_16_float_void *f, float value) {
    if (cu_has_own_fragments()) {
        cu_fragment_fill((void *)f, repeated(value), 8u, (uint)(8 * 32 / 32));
    } else {
        fill_fragment_accumulator_16_16_16_float_void(f, value);
    }
}

typedef struct cuda_half {
    ushort x;
} cuda_half;

typedef struct __attribute__((aligned(8))) fragment_matrix_a_16_16_16_half_row_major {
    cuda_half x[16];
} fragment_matrix_a_16_16_16_half_row_major;

void moveInOwnLayout_row_major(const fragment_matrix_a_16_16_16_half_row_major *f,
                               global const void *matrix,
                               uint stride,
                               bool stores) {
    const bool kByRows = true;
    cu_syncwarp(4294967295u);
    cu_fragment_load_factor((void *)(fragment_matrix_a_16_16_16_half_row_major *)f, matrix, stride, 0, kByRows);
    cu_syncwarp(4294967295u);
}

uint rankInBlock(void) {
    const uint row = get_local_id(2) * get_local_size(1) + get_local_id(1);
    return row * get_local_size(0) + get_local_id(0);
}

uint ownLane(void) {
    return rankInBlock() % 32u;
}

ulong offsetOf_row_major(int element, uint stride) {
    const uint lane = ownLane();
    const int block = element % 8 / 2;
    int across;
    int along;
    across = block / (2 * 2) * 2 + block % 2;
    along = block / 2 % 2;
    const ulong line = 8 * across + lane / 4;
    const ulong place = (4 * along + lane % 4) * 2 + element % 2;
    return line * stride + place;
}

void loadElements_row_major(fragment_matrix_a_16_16_16_half_row_major *f, global const cuda_half *matrix, uint stride) {
    const int kPacked = 1;
    cu_syncwarp(4294967295u);
    for (int i = 0; i < 16; i++) {
        f->x[i] = matrix[offsetOf_row_major(i, stride) / kPacked];
    }
    cu_syncwarp(4294967295u);
}

typedef uint cu_aliasing_uint __attribute__((may_alias));

void load_row_major(fragment_matrix_a_16_16_16_half_row_major *f, global const cuda_half *matrix, uint stride) {
#if CU2CL_HAS_PTX(75)
    {
        cu_aliasing_uint *r = (cu_aliasing_uint *)f->x;
        __asm__ volatile("wmma.load.a.sync.aligned.row.m16n16k16.global.f16 {%0, %1, %2, %3, %4, %5, %6, %7}, [%8], %9;"
                         : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]), "=r"(r[4]), "=r"(r[5]), "=r"(r[6]),
                           "=r"(r[7])
                         : "l"((ulong)matrix), "r"(stride)
                         : "memory");
    }
#else
    loadElements_row_major(f, matrix, stride);
#endif
}

void loadFragment_row_major(fragment_matrix_a_16_16_16_half_row_major *f, global const cuda_half *matrix, uint stride) {
    if (cu_has_own_fragments()) {
        moveInOwnLayout_row_major(f, (global const void *)matrix, stride, false);
    } else {
        load_row_major(f, matrix, stride);
    }
}

typedef struct __attribute__((aligned(8))) fragment_matrix_b_16_16_16_half_col_major {
    cuda_half x[16];
} fragment_matrix_b_16_16_16_half_col_major;

void moveInOwnLayout_col_major(const fragment_matrix_b_16_16_16_half_col_major *f,
                               global const void *matrix,
                               uint stride,
                               bool stores) {
    const bool kByRows = false;
    cu_syncwarp(4294967295u);
    cu_fragment_load_second_factor((void *)(fragment_matrix_b_16_16_16_half_col_major *)f, matrix, stride, 0, !kByRows);
    cu_syncwarp(4294967295u);
}

ulong offsetOf_col_major(int element, uint stride) {
    const uint lane = ownLane();
    const int block = element % 8 / 2;
    int across;
    int along;
    across = block / 2;
    along = block % 2;
    const ulong line = 8 * across + lane / 4;
    const ulong place = (4 * along + lane % 4) * 2 + element % 2;
    return line * stride + place;
}

void loadElements_col_major(fragment_matrix_b_16_16_16_half_col_major *f, global const cuda_half *matrix, uint stride) {
    const int kPacked = 1;
    cu_syncwarp(4294967295u);
    for (int i = 0; i < 16; i++) {
        f->x[i] = matrix[offsetOf_col_major(i, stride) / kPacked];
    }
    cu_syncwarp(4294967295u);
}

void load_col_major(fragment_matrix_b_16_16_16_half_col_major *f, global const cuda_half *matrix, uint stride) {
#if CU2CL_HAS_PTX(75)
    {
        cu_aliasing_uint *r = (cu_aliasing_uint *)f->x;
        __asm__ volatile("wmma.load.b.sync.aligned.col.m16n16k16.global.f16 {%0, %1, %2, %3, %4, %5, %6, %7}, [%8], %9;"
                         : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]), "=r"(r[4]), "=r"(r[5]), "=r"(r[6]),
                           "=r"(r[7])
                         : "l"((ulong)matrix), "r"(stride)
                         : "memory");
    }
#else
    loadElements_col_major(f, matrix, stride);
#endif
}

void loadFragment_col_major(fragment_matrix_b_16_16_16_half_col_major *f, global const cuda_half *matrix, uint stride) {
    if (cu_has_own_fragments()) {
        moveInOwnLayout_col_major(f, (global const void *)matrix, stride, false);
    } else {
        load_col_major(f, matrix, stride);
    }
}

uint thread_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

void multiplyTile_Plain_float_uint(float *sum, const cu_aliasing_uint *wide, const cu_aliasing_uint *narrow) {
#if CU2CL_HAS_PTX(80)
    __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
                     "{%0, %1, %2, %3};"
                     : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                     : "r"(wide[0]), "r"(wide[1]), "r"(wide[2]), "r"(wide[3]), "r"(narrow[0]), "r"(narrow[1]));
#else
    {
        uint words[8] = {wide[0], wide[2], wide[1], wide[3], narrow[0], narrow[1], narrow[0], narrow[1]};
        float sums[4] = {sum[0], sum[1], sum[2], sum[3]};
        cu_multiply_f16(sums, words, thread_rank() % 32u, 2u, 8u, false, 0, 0, 0);
        sum[0] = sums[0];
        sum[1] = sums[1];
        sum[2] = sums[2];
        sum[3] = sums[3];
    }
#endif
}

void multiplyTiles_Plain(fragment_accumulator_16_16_16_float_void *d,
                         const fragment_matrix_a_16_16_16_half_row_major *a,
                         const fragment_matrix_b_16_16_16_half_col_major *b,
                         const fragment_accumulator_16_16_16_float_void *c) {
    float sums[8];
    for (int i = 0; i < 8; i++) {
        sums[i] = c->x[i];
    }
    const cu_aliasing_uint *wide = (const cu_aliasing_uint *)a->x;
    const cu_aliasing_uint *narrow = (const cu_aliasing_uint *)b->x;
    for (int first = 0; first < 8; first += 4) {
        multiplyTile_Plain_float_uint(sums + first, wide, narrow);
        narrow += 2;
    }
    for (int i = 0; i < 8; i++) {
        d->x[i] = sums[i];
    }
}

void multiply_Plain(fragment_accumulator_16_16_16_float_void *result,
                    const fragment_matrix_a_16_16_16_half_row_major *left,
                    const fragment_matrix_b_16_16_16_half_col_major *right,
                    const fragment_accumulator_16_16_16_float_void *addend) {
#if CU2CL_HAS_PTX(75)
    {
        float *d = result->x;
        const cu_aliasing_uint *a = (const cu_aliasing_uint *)left->x;
        const cu_aliasing_uint *b = (const cu_aliasing_uint *)right->x;
        const float *c = addend->x;
        __asm__ volatile("wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, "
                         "{%8, %9, %10, %11, %12, %13, %14, %15}, {%16, %17, %18, %19, %20, %21, %22, %23}, "
                         "{%24, %25, %26, %27, %28, %29, %30, %31};"
                         : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3]), "=f"(d[4]), "=f"(d[5]), "=f"(d[6]),
                           "=f"(d[7])
                         : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4]), "r"(a[5]), "r"(a[6]), "r"(a[7]),
                           "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(b[4]), "r"(b[5]), "r"(b[6]), "r"(b[7]),
                           "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]), "f"(c[4]), "f"(c[5]), "f"(c[6]), "f"(c[7]));
    }
#else
    multiplyTiles_Plain(result, left, right, addend);
#endif
}

void mma_sync(fragment_accumulator_16_16_16_float_void *d,
              const fragment_matrix_a_16_16_16_half_row_major *a,
              const fragment_matrix_b_16_16_16_half_col_major *b,
              const fragment_accumulator_16_16_16_float_void *c) {
    if (cu_has_own_fragments()) {
        cu_fragment_multiply((void *)d, (const void *)a, (const void *)b, (const void *)c, 0, false, false);
    } else {
        multiply_Plain(d, a, b, c);
    }
}

void moveInOwnLayout_row_major_2(const fragment_accumulator_16_16_16_float_void *f,
                                 global const void *matrix,
                                 uint stride,
                                 bool stores) {
    const bool kByRows = true;
    cu_syncwarp(4294967295u);
    cu_fragment_move_sums((const void *)f, matrix, stride, (uint)(32 / 8), kByRows, stores);
    cu_syncwarp(4294967295u);
}

ulong offsetOf_row_major_2(int element, uint stride) {
    const uint lane = ownLane();
    const int block = element % 8 / 2;
    int across;
    int along;
    across = block % 2;
    along = block / 2;
    const ulong line = 8 * across + lane / 4;
    const ulong place = (4 * along + lane % 4) * 2 + element % 2;
    return line * stride + place;
}

void storeElements_row_major(global float *matrix, const fragment_accumulator_16_16_16_float_void *f, uint stride) {
    cu_syncwarp(4294967295u);
    for (int i = 0; i < 8; i++) {
        matrix[offsetOf_row_major_2(i, stride)] = f->x[i];
    }
    cu_syncwarp(4294967295u);
}

void store_row_major(global float *matrix, const fragment_accumulator_16_16_16_float_void *f, uint stride) {
#if CU2CL_HAS_PTX(75)
    {
        const float *r = f->x;
        __asm__ volatile("wmma.store.d.sync.aligned.row.m16n16k16.global.f32 [%8], {%0, %1, %2, %3, %4, %5, %6, %7}, "
                         "%9;"
                         :
                         : "f"(r[0]), "f"(r[1]), "f"(r[2]), "f"(r[3]), "f"(r[4]), "f"(r[5]), "f"(r[6]), "f"(r[7]),
                           "l"((ulong)matrix), "r"(stride)
                         : "memory");
    }
#else
    storeElements_row_major(matrix, f, stride);
#endif
}

void storeFragment_row_major(global float *matrix, const fragment_accumulator_16_16_16_float_void *f, uint stride) {
    if (cu_has_own_fragments()) {
        moveInOwnLayout_row_major_2(f, (global const void *)matrix, stride, true);
    } else {
        store_row_major(matrix, f, stride);
    }
}

void moveInOwnLayout_col_major_2(const fragment_accumulator_16_16_16_float_void *f,
                                 global const void *matrix,
                                 uint stride,
                                 bool stores) {
    const bool kByRows = false;
    cu_syncwarp(4294967295u);
    cu_fragment_move_sums((const void *)f, matrix, stride, (uint)(32 / 8), kByRows, stores);
    cu_syncwarp(4294967295u);
}

ulong offsetOf_col_major_2(int element, uint stride) {
    const uint lane = ownLane();
    const int block = element % 8 / 2;
    int across;
    int along;
    across = block % 2;
    along = block / 2;
    const ulong line = 8 * across + lane / 4;
    const ulong place = (4 * along + lane % 4) * 2 + element % 2;
    return place * stride + line;
}

void storeElements_col_major(global float *matrix, const fragment_accumulator_16_16_16_float_void *f, uint stride) {
    cu_syncwarp(4294967295u);
    for (int i = 0; i < 8; i++) {
        matrix[offsetOf_col_major_2(i, stride)] = f->x[i];
    }
    cu_syncwarp(4294967295u);
}

void store_col_major(global float *matrix, const fragment_accumulator_16_16_16_float_void *f, uint stride) {
#if CU2CL_HAS_PTX(75)
    {
        const float *r = f->x;
        __asm__ volatile("wmma.store.d.sync.aligned.col.m16n16k16.global.f32 [%8], {%0, %1, %2, %3, %4, %5, %6, %7}, "
                         "%9;"
                         :
                         : "f"(r[0]), "f"(r[1]), "f"(r[2]), "f"(r[3]), "f"(r[4]), "f"(r[5]), "f"(r[6]), "f"(r[7]),
                           "l"((ulong)matrix), "r"(stride)
                         : "memory");
    }
#else
    storeElements_col_major(matrix, f, stride);
#endif
}

void storeFragment_col_major(global float *matrix, const fragment_accumulator_16_16_16_float_void *f, uint stride) {
    if (cu_has_own_fragments()) {
        moveInOwnLayout_col_major_2(f, (global const void *)matrix, stride, true);
    } else {
        store_col_major(matrix, f, stride);
    }
}

void store_matrix_sync_16_16_16_float(global float *matrix,
                                      const fragment_accumulator_16_16_16_float_void *f,
                                      uint stride,
                                      uint layout) {
    if ((int)layout == 0) {
        storeFragment_row_major(matrix, f, stride);
    } else {
        storeFragment_col_major(matrix, f, stride);
    }
}

// One warp multiplies two 16 x 16 matrices, and doubles the product.
kernel void doubledProduct(global const cuda_half *a, global const cuda_half *b, global float *c) {
    fragment_matrix_a_16_16_16_half_row_major left;
    fragment_matrix_b_16_16_16_half_col_major right;
    fragment_accumulator_16_16_16_float_void sum;
    fill_fragment(&sum, 0.0f);
    loadFragment_row_major(&left, a, (uint)16);
    loadFragment_col_major(&right, b, (uint)16);
    mma_sync(&sum, &left, &right, &sum);
    for (int i = 0; i < 8; ++i) {
        sum.x[i] *= 2;
    }
    store_matrix_sync_16_16_16_float(c, &sum, 16, 0u);
}
