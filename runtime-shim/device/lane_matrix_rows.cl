// ldmatrix and stmatrix in the lane form, with the arguments of matrix_rows.cl.

#ifdef CU2CL_LANES

static CU2CL_INLINE void cu_move_matrices_of_warp(cu_spread words, cu_spread addresses, uint count, uint rows,
                                                  local const uchar* near, bool stores) {
  for (uint i = 0; i < count; ++i) {
    local uchar* starts[8];
#pragma unroll
    for (uint row = 0; row < 8; ++row) starts[row] = cu_shared_at(near, CU2CL_PIECE(cu_bytes4, addresses, 8 * i + row));
#pragma unroll
    for (uint lane = 0; lane < 32; ++lane) {
      cu_bytes4* word = &CU2CL_PIECE(cu_bytes4, words, lane) + i;
      local uchar* upper = starts[cu_matrix_row_source(lane, 0, count, rows)];
      local uchar* lower = starts[cu_matrix_row_source(lane, rows - 1, count, rows)];
      cu_move_word(word, upper, lower, lane, rows, stores);
    }
  }
}

// A copy at each use would add to the time of a build.
#define CU2CL_MOVE_MATRICES(name, rows, stores)                                                       \
  static CU2CL_OUT_OF_LINE void name(cu_spread words, cu_spread addresses, uint count, size_t near) { \
    cu_move_matrices_of_warp(words, addresses, count, rows, (local const uchar*)near, stores);        \
  }
CU2CL_MOVE_MATRICES(cu_load_rows, 1, false)
CU2CL_MOVE_MATRICES(cu_load_columns, 2, false)
CU2CL_MOVE_MATRICES(cu_store_rows, 1, true)
CU2CL_MOVE_MATRICES(cu_store_columns, 2, true)

static CU2CL_INLINE void cu_move_rows(cu_spread words, cu_spread addresses, uint count, uint rows, size_t near,
                                      bool stores) {
  if (!stores && rows == 1) cu_load_rows(words, addresses, count, near);
  if (!stores && rows == 2) cu_load_columns(words, addresses, count, near);
  if (stores && rows == 1) cu_store_rows(words, addresses, count, near);
  if (stores && rows == 2) cu_store_columns(words, addresses, count, near);
}

#define cu_fragment_move_matrices(words, address, lane, count, rows, near, stores)                 \
  {                                                                                                \
    const cu_spread cu_words = CU2CL_SPREAD(words, 0), cu_addresses = CU2CL_SPREAD(address, 1);    \
    if (cu_column == 0) cu_move_rows(cu_words, cu_addresses, count, rows, (size_t)(near), stores); \
  }

#endif
