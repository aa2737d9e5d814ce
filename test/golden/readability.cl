#define TILE 16
#define CELL(i, j) cells[(i) + TILE * (j)]
#define SQUARE(x) ((x) * (x))

// Macros stay macros, bounds stay sums, and the indices and the constant get names. Long lines are broken.
kernel void smooth(global const float *in, global float *out, int width, global const float *restrict spacing_ptr) {
    const float spacing = *spacing_ptr;
    const uint thread_x = get_local_id(0);
    const uint thread_y = get_local_id(1);
    const uint block_x = get_group_id(0);

    local float cells[TILE * (TILE + 1)] __attribute__((aligned(16)));
    CELL(thread_x, thread_y) = in[block_x * TILE + thread_x + width * thread_y];
    cu_syncthreads();
    // It has no room.
    const float slope = SQUARE(cells[thread_x + 1 + 16 * thread_y] - cells[thread_x + 16 * thread_y]);
    out[block_x * TILE + thread_x + width * thread_y] =
        slope / spacing +
        0.25f * spacing *
        (CELL(thread_x, thread_y + 1) + CELL(thread_x + 1, thread_y + 1) + CELL(thread_x + 1, thread_y) +
         CELL(thread_x, thread_y));
}

// Overloads are named only by what tells them apart.
float clip_float(float value, int bound) {
    return fmin(value, (float)bound);
}

int clip_int(int value, int bound) {
    return min(value, bound);
}

// It puns nothing, so its pointers are plain.
kernel void clips(global float *reals, global int *integers) {
    reals[get_local_id(0)] = clip_float(reals[get_local_id(0)], 9);
    *integers = clip_int(*integers, 9);
}

typedef int cu_aliasing_int __attribute__((may_alias));

// This one does.
kernel void negates(global float *reals) {
    ((global cu_aliasing_int *)reals)[get_local_id(0)] ^= 1 << 31;
}
