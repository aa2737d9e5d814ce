// Checks on the addresses that a kernel uses, which the shim writes into it under CU2CL_CHECK=1. See
// launch/access_checks.cpp.
#ifdef CU2CL_CHECK_STATE

typedef struct {
  ulong ranges;  // The address of the allocations' starts and ends, in rising order.
  uint rangeCount;
  uint faults;
  // These are about the first fault.
  ulong address;  // In shared memory, the offset from the start of the variable.
  uint size;
  uint variableSize;  // 0 in global memory.
  uint line;
  uint isWrite;
  uint block[3];
  uint thread[3];
  uint4 scratch[4096];  // Where faulty accesses go instead.
} cu_check_state;

static __attribute__((noinline)) void cu_note_fault(ulong address, uint size, uint variableSize, uint line,
                                                    uint isWrite) {
  global cu_check_state* state = (global cu_check_state*)CU2CL_CHECK_STATE;
  if (atomic_inc(&state->faults) != 0) return;
  state->address = address;
  state->size = size;
  state->variableSize = variableSize;
  state->line = line;
  state->isWrite = isWrite;
  for (uint dimension = 0; dimension < 3; ++dimension) {
    state->block[dimension] = get_group_id(dimension);
    state->thread[dimension] = get_local_id(dimension);
  }
}

static __attribute__((noinline)) global void* cu_check_global(ulong address, uint size, uint line, uint isWrite) {
  global cu_check_state* state = (global cu_check_state*)CU2CL_CHECK_STATE;
  global const ulong* ranges = (global const ulong*)state->ranges;
  uint after = 0;
  for (uint end = state->rangeCount; after < end;) {
    const uint middle = (after + end) / 2;
    if (ranges[2 * middle] <= address) {
      after = middle + 1;
    } else {
      end = middle;
    }
  }
  if (after > 0 && size <= sub_sat(ranges[2 * after - 1], address)) return (global void*)address;
  cu_note_fault(address, size, 0, line, isWrite);
  return size <= sizeof state->scratch ? (global void*)state->scratch : (global void*)address;
}

static CU2CL_ON_SHARED local void* cu_check_shared(local const volatile void* place, uint size,
                                                   local const volatile void* variable, uint variableSize, uint line,
                                                   uint isWrite) {
  const ulong offset = (local const volatile char*)place - (local const volatile char*)variable;
  if (size <= sub_sat((ulong)variableSize, offset)) return (local void*)place;
  cu_note_fault(offset, size, variableSize, line, isWrite);
  return (local void*)variable;
}

#define CU2CL_CHECKED(line, isWrite, place) \
  (*(__typeof__(&place))cu_check_global((ulong) & place, sizeof place, line, isWrite))
#define CU2CL_CHECKED_IN(variable, line, isWrite, place) \
  (*(__typeof__(&place))cu_check_shared(&place, sizeof place, &variable, sizeof variable, line, isWrite))

#endif
