// The kernel of samples/tensor_core_product.cu as one would write it for AMD's matrix cores: the same tiles and copies,
// with a wave for each part of a block's tile.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define TILE 128
#define DEPTH 32
#define STRIDE (DEPTH + 8)

#if __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define WAVE 32
#define COLUMNS 4
#define FIRST_OF_DEPTH(lane) 0
#define ROW_OF(lane, element) (2 * (element) + (lane) / 16)
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c)
typedef half16 __attribute__((aligned(16))) factor;
typedef float8 sum;
#else
#define WAVE 64
#define COLUMNS 8
#define FIRST_OF_DEPTH(lane) ((lane) / 16 * 4)
#define ROW_OF(lane, element) ((lane) / 16 * 4 + (element))
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
typedef half4 factor;
typedef float4 sum;
#endif
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

static void copy(local ushort (*panel)[STRIDE], global const ushort* rows, int size, int thread) {
  UNROLLED(pass, 4) {
    const int row = 32 * pass + thread / 4, column = thread % 4 * 8;
    *(local uint4*)&panel[row][column] = *(global const uint4*)(rows + row * size + column);
  }
}

kernel __attribute__((reqd_work_group_size(128, 1, 1))) void product(global const ushort* a, global const ushort* b,
                                                                     global float* c, int size) {
  local ushort panelsA[2][TILE][STRIDE] __attribute__((aligned(32))),
      panelsB[2][TILE][STRIDE] __attribute__((aligned(32)));
  const int thread = __builtin_amdgcn_workitem_id_x(), lane = thread % WAVE;
  const int firstRow = thread / 64 * 64, firstColumn = thread % 64 / WAVE * 64;
  a += (ulong)__builtin_amdgcn_workgroup_id_y() * TILE * size;
  b += (ulong)__builtin_amdgcn_workgroup_id_x() * TILE * size;
  c += ((ulong)__builtin_amdgcn_workgroup_id_y() * TILE + firstRow) * size + __builtin_amdgcn_workgroup_id_x() * TILE +
       firstColumn;

  sum sums[4][COLUMNS] = {0};
  copy(panelsA[0], a, size, thread);
  copy(panelsB[0], b, size, thread);
  for (int done = 0, current = 0; done < size; done += DEPTH, current ^= 1) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    if (done + DEPTH < size) {
      copy(panelsA[current ^ 1], a + done + DEPTH, size, thread);
      copy(panelsB[current ^ 1], b + done + DEPTH, size, thread);
    }
    UNROLLED(step, DEPTH / 16) {
      const int k = 16 * step + FIRST_OF_DEPTH(lane);
      factor left[4], right[COLUMNS];
      UNROLLED(i, 4) left[i] = *(local factor*)&panelsA[current][firstRow + 16 * i + lane % 16][k];
      UNROLLED(j, COLUMNS) right[j] = *(local factor*)&panelsB[current][firstColumn + 16 * j + lane % 16][k];
      UNROLLED(i, 4) UNROLLED(j, COLUMNS) sums[i][j] = MULTIPLY(left[i], right[j], sums[i][j]);
    }
  }
  UNROLLED(i, 4) UNROLLED(j, COLUMNS) UNROLLED(element, 256 / WAVE) {
    c[(16 * i + ROW_OF(lane, element)) * size + 16 * j + lane % 16] = sums[i][j][element];
  }
}
