// Dynamic parallelism. A kernel only records what it launches, and the host runs that once the kernel has ended: see
// launch/child_launches.cpp.

// `words` holds the grid, the block, the shared memory's size, the stream, and then the arguments.
static __attribute__((noinline)) void cu_launch(global cu_output* output, constant char* key, int count,
                                                const ulong* words) {
  cu_text text = {key, 0};
  global char* to = cu_start_record(output, CU2CL_RECORD_LAUNCH, count, words, cu_put_text(0, 0, text, UINT_MAX));
  if (to) cu_put_text(to, 0, text, UINT_MAX);
  if (!to) cu_set_status(output, CU2CL_STATUS_LAUNCH_LOST);
}

// The most dynamic shared memory that any kernel of the module may be launched with.
#ifndef CU2CL_CHILD_SHARED
#define CU2CL_CHILD_SHARED 49152
#endif

// Whether CUDA would refuse the launch, of a kernel that takes blocks of at most `bound` threads.
static bool cu_is_bad_launch(const ulong* words, uint bound) {
  const uint3 grid = (uint3)((uint)words[0], (uint)(words[0] >> 32), (uint)words[1]);
  const uint3 block = (uint3)((uint)words[2], (uint)(words[2] >> 32), (uint)words[3]);
  return any(grid - 1 >= (uint3)(INT_MAX, 65535, 65535)) || any(block - 1 >= (uint3)(1024, 1024, 64)) ||
         block.x * block.y * block.z > bound || words[4] > CU2CL_CHILD_SHARED;
}

// A copy from the address `source`, or else a fill with that value.
static void cu_transfer(global cu_output* output, int isCopy, ulong to, ulong source, ulong size, ulong stream) {
  const ulong words[] = {to, source, size, stream};
  if (!cu_start_record(output, isCopy ? CU2CL_RECORD_COPY : CU2CL_RECORD_FILL, 4, words, 0))
    cu_set_status(output, CU2CL_STATUS_LAUNCH_LOST);
}
