// Where a thread is.

static uint cu_item_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

#if defined(CU2CL_BLOCK_X)

// Work-groups are flat. Either that is so that each sub-group has the threads of a warp, or the block is larger than a
// work-group may be. Then each work-item runs several threads in the scheduled form, or a kernel with no barriers
// spreads each block over several work-groups.
static uint cu_block_extent(uint dimension) {
  return dimension == 0 ? CU2CL_BLOCK_X : dimension == 1 ? CU2CL_BLOCK_Y : CU2CL_BLOCK_Z;
}

static uint cu_index_at(uint rank, uint dimension) {
  const uint stride = dimension == 0 ? 1 : dimension == 1 ? CU2CL_BLOCK_X : CU2CL_BLOCK_X * CU2CL_BLOCK_Y;
  return rank / stride % cu_block_extent(dimension);
}

#ifdef CU2CL_GROUPS_PER_BLOCK
#define CU2CL_BLOCK_SIZE (CU2CL_BLOCK_X * CU2CL_BLOCK_Y * CU2CL_BLOCK_Z)
#define CU2CL_GROUP_SIZE ((CU2CL_BLOCK_SIZE + CU2CL_GROUPS_PER_BLOCK - 1) / CU2CL_GROUPS_PER_BLOCK)
#define CU2CL_SPREAD_RANK ((uint)(get_global_id(0) % (CU2CL_GROUP_SIZE * CU2CL_GROUPS_PER_BLOCK)))
#define CU2CL_END_SPARE_ITEMS \
  if (CU2CL_SPREAD_RANK >= CU2CL_BLOCK_SIZE) return;
#define get_local_id(dimension) cu_index_at(CU2CL_SPREAD_RANK, dimension)
#define get_group_id(dimension) (get_group_id(dimension) / ((dimension) == 0 ? CU2CL_GROUPS_PER_BLOCK : 1))
#define get_num_groups(dimension) (get_num_groups(dimension) / ((dimension) == 0 ? CU2CL_GROUPS_PER_BLOCK : 1))
#elif defined(CU2CL_SUB_GROUPS)
#define get_local_id(dimension) cu_index_at(get_local_id(0), dimension)
#endif
#define get_local_size(dimension) cu_block_extent(dimension)

#elif defined(CU2CL_NVIDIA) || defined(CU2CL_AMD)

// Translated code reads as OpenCL C, whose indices are size_t, but only ever needs CUDA's 32 bits of them. Computed in
// 64 bits on a GPU, `a[i]` and `a[i + 1]` no longer share an address register.
static uint cu_below(uint value, uint limit) {
  __builtin_assume(value < limit);
  return limit == 1 ? 0 : value;
}

#ifdef CU2CL_NVIDIA
// As nvcc reads them. The driver's own functions widen them, hide their ranges, and use registers that no chain has.
#define CU2CL_SPECIAL_REGISTER(function, name) \
  uint function(void) __asm__("llvm.nvvm.read.ptx.sreg." name) __attribute__((const));
CU2CL_SPECIAL_REGISTER(cu_tid_x, "tid.x")
CU2CL_SPECIAL_REGISTER(cu_tid_y, "tid.y")
CU2CL_SPECIAL_REGISTER(cu_tid_z, "tid.z")
CU2CL_SPECIAL_REGISTER(cu_ntid_x, "ntid.x")
CU2CL_SPECIAL_REGISTER(cu_ntid_y, "ntid.y")
CU2CL_SPECIAL_REGISTER(cu_ntid_z, "ntid.z")
CU2CL_SPECIAL_REGISTER(cu_ctaid_x, "ctaid.x")
CU2CL_SPECIAL_REGISTER(cu_ctaid_y, "ctaid.y")
CU2CL_SPECIAL_REGISTER(cu_ctaid_z, "ctaid.z")
CU2CL_SPECIAL_REGISTER(cu_nctaid_x, "nctaid.x")
CU2CL_SPECIAL_REGISTER(cu_nctaid_y, "nctaid.y")
CU2CL_SPECIAL_REGISTER(cu_nctaid_z, "nctaid.z")
#define CU2CL_ALONG(dimension, x, y, z) ((dimension) == 0 ? x() : (dimension) == 1 ? y() : z())
#define CU2CL_THREAD_INDEX(dimension) cu_below(CU2CL_ALONG(dimension, cu_tid_x, cu_tid_y, cu_tid_z), 1024)
#define CU2CL_BLOCK_EXTENT(dimension) cu_below(CU2CL_ALONG(dimension, cu_ntid_x, cu_ntid_y, cu_ntid_z), 1025)
#define get_group_id(dimension) cu_below(CU2CL_ALONG(dimension, cu_ctaid_x, cu_ctaid_y, cu_ctaid_z), INT_MAX)
#define get_num_groups(dimension) cu_below(CU2CL_ALONG(dimension, cu_nctaid_x, cu_nctaid_y, cu_nctaid_z), 1u << 31)
#else
#define CU2CL_THREAD_INDEX(dimension) ((uint)get_local_id(dimension))
#define CU2CL_BLOCK_EXTENT(dimension) ((uint)get_local_size(dimension))
#define get_group_id(dimension) ((uint)get_group_id(dimension))
#define get_num_groups(dimension) ((uint)get_num_groups(dimension))
#endif

#ifdef CU2CL_FIXED_X
// A specialised kernel knows its block's shape.
#define get_local_size(dimension) \
  ((uint)((dimension) == 0 ? CU2CL_FIXED_X : (dimension) == 1 ? CU2CL_FIXED_Y : CU2CL_FIXED_Z))
#define get_local_id(dimension) cu_below(CU2CL_THREAD_INDEX(dimension), get_local_size(dimension))
#else
#define get_local_size(dimension) CU2CL_BLOCK_EXTENT(dimension)
#define get_local_id(dimension) CU2CL_THREAD_INDEX(dimension)
#endif

#elif defined(CU2CL_POCL) && CU2CL_POCL < 4

// Were a loop's stride possibly 0, LLVM could split off an endless loop, and PoCL would then misplace later barriers.
#define get_local_size(dimension) ((get_local_size(dimension) - 1) % 1024 + 1)

#endif

#ifdef CU2CL_GRID_X
// A specialised kernel knows its grid.
static uint cu_grid_extent(uint dimension) {
  return dimension == 0 ? CU2CL_GRID_X : dimension == 1 ? CU2CL_GRID_Y : CU2CL_GRID_Z;
}

static uint cu_group_index(uint dimension) {
  const uint index = get_group_id(dimension);
#if defined(CU2CL_NVIDIA) || defined(CU2CL_AMD)
  __builtin_assume(index < cu_grid_extent(dimension));
#endif
  return cu_grid_extent(dimension) == 1 ? 0 : index;
}

#undef get_group_id
#undef get_num_groups
#define get_num_groups(dimension) cu_grid_extent(dimension)

#ifdef CU2CL_MERGED_BLOCKS
// A work-group runs several blocks. In all but the last, the compiler can drop a test against the end of the data, and
// then start the loads of all before it waits for any.
#define get_group_id(dimension) ((dimension) == 0 ? cu_block_x : cu_group_index(dimension))
#define CU2CL_LAST_GROUP ((CU2CL_GRID_X - 1) / CU2CL_MERGED_BLOCKS)
#define CU2CL_FOR_EACH_BLOCK(run)                                                                    \
  const uint cu_first = cu_group_index(0) * CU2CL_MERGED_BLOCKS;                                     \
  if (cu_group_index(0) < CU2CL_LAST_GROUP) {                                                        \
    _Pragma("unroll") for (uint cu_turn = 0; cu_turn < CU2CL_MERGED_BLOCKS; ++cu_turn) {             \
      const uint cu_block_x = cu_first + cu_turn;                                                    \
      run;                                                                                           \
    }                                                                                                \
  } else {                                                                                           \
    _Pragma("unroll 1") for (uint cu_block_x = cu_first; cu_block_x < CU2CL_GRID_X; ++cu_block_x) {  \
      run;                                                                                           \
    }                                                                                                \
  }
#else
#define get_group_id(dimension) cu_group_index(dimension)
#endif
#endif
