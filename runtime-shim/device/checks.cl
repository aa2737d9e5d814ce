// What a kernel calls under CU2CL_CHECK=1. format/checks.h and launch/check_state.h have the same numbers and layouts.
#ifdef CU2CL_CHECKS

#define CU2CL_READS 1
#define CU2CL_WRITES 2
#define CU2CL_IS_ORDERED 4
#define CU2CL_MAY_BE_UNSET 8

// Fills new device memory. A word that holds it, and that no kernel has written, was never set.
#define CU2CL_UNSET_WORD 0xffcbad5eu

#define CU2CL_STRAYS_IN_GLOBAL 1
#define CU2CL_STRAYS_IN_SHARED 2
#define CU2CL_STRAYS_IN_DYNAMIC 3
#define CU2CL_STRAYS_IN_PRIVATE 4
#define CU2CL_UNSET_GLOBAL 5
#define CU2CL_UNSET_SHARED 6
#define CU2CL_RACE 7
#define CU2CL_OTHER_BARRIER 8
#define CU2CL_MISSED_BARRIER 9
#define CU2CL_NOT_IN_MASK 10
#define CU2CL_MISSED_MASK 11

#define CU2CL_MOST_FAULTS 64
#define CU2CL_MOST_WATCHED_BLOCKS 4096

typedef struct {
  uint key;  // The site and the kind, or 0.
  uint use;
  uint thread;
  uint size;
  ulong block;
  ulong address;  // Outside global memory, the offset in the object.
  uint objectSize;
  uint otherSite;
  uint otherThread;
  uint otherUse;
} cu_fault;

typedef struct {
  ulong start;
  ulong end;
  ulong written;  // The address of a byte for each of its words, or 0.
} cu_allocation;

typedef struct {
  ulong allocations;  // In rising order.
  ulong blocks;       // The records of the running blocks.
  uint allocationCount;
  uint blockCount;
  uint blockBytes;
  uint granule;
  uint threads;
  uint dynamicShared;
  uint strays;
  uint hasFaults;
  uint owners[CU2CL_MOST_WATCHED_BLOCKS];  // For each record, 1 more than the number of its block, or 0.
  cu_fault faults[CU2CL_MOST_FAULTS];
  uint4 scratch[4096];  // Where stray accesses go instead.
} cu_checks;

// A thread's own.
typedef struct {
  global cu_checks* launch;
  ulong block;
  ulong record;  // The address of its block's, or 0.
  uint thread;
  uint barriers;
} cu_checker;

// A check's branches would part lanes that the kernel may count on staying together.
#if defined(CU2CL_NVIDIA) && !defined(CU2CL_PORTABLE)
static CU2CL_INLINE uint cu_lanes_together(void) { return cu_activemask(); }
static CU2CL_INLINE void cu_rejoin(uint lanes) { cu_syncwarp(lanes); }
#else
static CU2CL_INLINE uint cu_lanes_together(void) { return 0; }
static CU2CL_INLINE void cu_rejoin(uint lanes) {}
#endif

// Keeps the first of each kind at each site. Gives the record to complete, or spare memory.
CU2CL_OUT_OF_LINE global cu_fault* cu_note_fault(cu_checker* checker, uint site, uint kind) {
  global cu_checks* launch = checker->launch;
  const uint key = site << 4 | kind;
  launch->hasFaults = 1;
  if (kind <= CU2CL_STRAYS_IN_PRIVATE) atomic_inc(&launch->strays);
  for (uint i = 0; i < CU2CL_MOST_FAULTS; ++i) {
    global cu_fault* fault = &launch->faults[(site + i) % CU2CL_MOST_FAULTS];
    const uint found = atomic_cmpxchg(&fault->key, 0, key);
    if (found == key) break;
    if (found != 0) continue;
    fault->thread = checker->thread;
    fault->block = checker->block;
    return fault;
  }
  return (global cu_fault*)launch->scratch;
}

CU2CL_OUT_OF_LINE global cu_fault* cu_note_access(cu_checker* checker, uint site, uint kind, uint use, ulong address,
                                                  uint size, uint objectSize) {
  global cu_fault* fault = cu_note_fault(checker, site, kind);
  fault->use = use;
  fault->address = address;
  fault->size = size;
  fault->objectSize = objectSize;
  return fault;
}

static void cu_check_start(global cu_checks* launch, ulong thread, ulong block, cu_checker* checker, uint site) {
  checker->launch = launch;
  checker->block = block;
  checker->record = 0;
  checker->thread = (uint)thread;
  checker->barriers = 0;
}

static void cu_watch_global(global const cu_allocation* allocation, ulong address, uint size, uint use,
                            cu_checker* checker, uint site) {
  global const uint* words = (global const uint*)allocation->start;
  global uchar* written = (global uchar*)allocation->written;
  const ulong first = (address - allocation->start) / 4;
  const ulong last = (address - allocation->start + size - 1) / 4;
  bool isUnset = (use & (CU2CL_READS | CU2CL_MAY_BE_UNSET)) == CU2CL_READS;
  for (ulong i = first; isUnset && i <= last; ++i) isUnset = words[i] == CU2CL_UNSET_WORD && !written[i];
  if (isUnset) cu_note_access(checker, site, CU2CL_UNSET_GLOBAL, use, address, size, 0);
  for (ulong i = first; (use & CU2CL_WRITES) && i <= last; ++i) written[i] = 1;
}

CU2CL_OUT_OF_LINE global void* cu_check_global_at(global const volatile void* place, uint size, uint use,
                                                  cu_checker* checker, uint site) {
  const ulong address = (ulong)place;
  global cu_checks* launch = checker->launch;
  global const cu_allocation* allocation = (global const cu_allocation*)launch->allocations;
  for (uint count = launch->allocationCount; count > 1; count -= count / 2)
    allocation += allocation[count / 2].start <= address ? count / 2 : 0;
  if (size == 0) return (global void*)place;
  if (address >= allocation->start && size <= sub_sat(allocation->end, address)) {
    if (allocation->written != 0) cu_watch_global(allocation, address, size, use, checker, site);
    return (global void*)place;
  }
  cu_note_access(checker, site, CU2CL_STRAYS_IN_GLOBAL, use, address, size, 0);
  return size <= sizeof launch->scratch ? (global void*)launch->scratch : (global void*)place;
}

static CU2CL_INLINE global void* cu_check_global(global const volatile void* place, uint size, uint use,
                                                 cu_checker* checker, uint site) {
  const uint lanes = cu_lanes_together();
  global void* checked = cu_check_global_at(place, size, use, checker, site);
  cu_rejoin(lanes);
  return checked;
}

static CU2CL_INLINE void* cu_check_private(const volatile void* place, uint size, uint use, void* object,
                                           uint objectSize, cu_checker* checker, uint site) {
  const ulong offset = (const volatile char*)place - (char*)object;
  if (objectSize == 0 || size <= sub_sat((ulong)objectSize, offset)) return (void*)place;
  cu_note_access(checker, site, CU2CL_STRAYS_IN_PRIVATE, use, offset, size, objectSize);
  return object;
}

// A module that has no archive gets this one check, by edits of its text. Its site is then a line of that text.
#ifdef CU2CL_CHECK_STATE
static global void* cu_check_by_line(global const volatile void* place, uint size, uint use, uint line) {
  const ulong block = ((ulong)get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  cu_checker checker;
  cu_check_start((global cu_checks*)CU2CL_CHECK_STATE, cu_item_rank(), block, &checker, line);
  return cu_check_global(place, size, use | CU2CL_MAY_BE_UNSET, &checker, line);
}
#define CU2CL_CHECKED(line, use, place) (*(__typeof__(&place))cu_check_by_line(&place, sizeof place, use, line))
#endif

#endif
