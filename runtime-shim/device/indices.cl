// Translated code reads as OpenCL C, whose indices are size_t, but only ever needs CUDA's 32 bits of them. Computed in
// 64 bits on a GPU, `a[i]` and `a[i + 1]` no longer share an address register.
#if defined(CU2CL_NVIDIA) || defined(CU2CL_AMD)
#define get_local_id(dimension) ((uint)get_local_id(dimension))
#define get_local_size(dimension) ((uint)get_local_size(dimension))
#define get_num_groups(dimension) ((uint)get_num_groups(dimension))
#endif

#if defined(CU2CL_NVIDIA)
// The driver's own adds an offset, which only a grid beyond CUDA's limits needs.
static uint cu_block_index(uint dimension) {
  uint index;
  if (dimension == 0) __asm__("mov.u32 %0, %%ctaid.x;" : "=r"(index));
  if (dimension == 1) __asm__("mov.u32 %0, %%ctaid.y;" : "=r"(index));
  if (dimension == 2) __asm__("mov.u32 %0, %%ctaid.z;" : "=r"(index));
  return index;
}
#define get_group_id(dimension) cu_block_index(dimension)
#elif defined(CU2CL_AMD)
#define get_group_id(dimension) ((uint)get_group_id(dimension))
#endif
