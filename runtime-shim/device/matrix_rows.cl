// ldmatrix and stmatrix as one operation, for devices that lack them. A lane has one of its `words` in each of `count`
// matrices of 8 x 8, and the first lanes have the `address` of a row. A lane's word lies in two `rows` of a transposed
// matrix, and else in one. `near` is any pointer to shared memory.

static uint cu_matrix_row_source(uint lane, uint i, uint count, uint rows) {
  return rows == 2 ? cu_matrix_transposed_row(lane, i) : cu_matrix_row(lane, i);
}

static CU2CL_INLINE void cu_move_word(cu_bytes4* word, local uchar* upper, local uchar* lower, uint lane, uint rows,
                                      bool stores) {
  if (!stores) {
    *word = rows == 2 ? cu_matrix_load(upper, lower, lane) : cu_matrix_load(upper, lane);
  } else if (rows == 2) {
    cu_matrix_store(upper, lower, lane, *word);
  } else {
    cu_matrix_store(upper, lane, *word);
  }
}

// The second half: `addresses` has those of the rows that this lane needs. The scheduled form calls it after shuffles
// of its own.
static CU2CL_INLINE void cu_move_matrices_gathered(uint* words, const uint* addresses, uint lane, uint count, uint rows,
                                                   local const uchar* near, bool stores) {
#pragma unroll
  for (uint i = 0; i < count; i++) {
    local uchar* upper = cu_shared_at(near, addresses[i * rows]);
    local uchar* lower = cu_shared_at(near, addresses[i * rows + rows - 1]);
    cu_move_word((cu_bytes4*)words + i, upper, lower, lane, rows, stores);
  }
}

#if defined(CU2CL_NVIDIA) || defined(CU2CL_WAVES)
static CU2CL_INLINE void cu_move_matrices(uint* words, const uint* address, uint lane, uint count, uint rows,
                                          local const uchar* near, bool stores) {
  uint addresses[8];
#pragma unroll
  for (uint i = 0; i < count * rows; i++)
    addresses[i] = cu_shfl(~0u, *address, cu_matrix_row_source(lane, i, count, rows), 32);
  cu_move_matrices_gathered(words, addresses, lane, count, rows, near, stores);
}
#endif
