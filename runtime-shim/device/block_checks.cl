// The checks that need a record of the block: those of its shared memory, its barriers and its masks.
#ifdef CU2CL_CHECKS

#define CU2CL_WATCHES_UNSET 1
#define CU2CL_WATCHES_RACES 2
#define CU2CL_ANY_VARIABLE UINT_MAX
#define CU2CL_DYNAMIC_SIZE UINT_MAX
#define CU2CL_MOST_SHARED_VARIABLES 64

typedef struct {
  ulong start;
  uint size;
  uint firstGranule;
} cu_shared_variable;

// The latest write to a granule of shared memory, and reads by two warps since the last barrier. Each is a stamp, or 0.
typedef struct {
  ulong write;
  ulong reads[2];
} cu_granule;

// The granules follow it.
typedef struct {
  uint watches;
  uint variableCount;
  uint dynamicVariable;
  uint granuleCount;
  uint ended;          // Threads.
  uint barrier;        // Of the latest thread to come to one: how many it has come to, and then 16 bits of the site.
  uint barrierThread;  // That thread.
  uint pastWaits;      // 1 more than a thread that has gone on to work that follows all waits, or 0.
  uint lanesPastWaits[32];
  uint missedLanes[32];  // Those that a mask named, and that did not come.
  uint missedSites[32];
  cu_shared_variable variables[CU2CL_MOST_SHARED_VARIABLES];
} cu_block_record;

static global volatile cu_block_record* cu_record_of(const cu_checker* checker) {
  return (global volatile cu_block_record*)checker->record;
}

static global volatile cu_granule* cu_granules_of(const cu_checker* checker) {
  return (global volatile cu_granule*)(checker->record + sizeof(cu_block_record));
}

// Looks for the record of this owner, and makes it the block's. A block that finds none goes without these checks.
static void cu_find_record(cu_checker* checker, uint owner) {
  global cu_checks* launch = checker->launch;
  for (uint i = 0; checker->record == 0 && i < launch->blockCount; ++i) {
    const uint slot = ((uint)checker->block + i) % launch->blockCount;
    if (atomic_cmpxchg(&launch->owners[slot], owner, (uint)checker->block + 1) == owner)
      checker->record = launch->blocks + (ulong)slot * launch->blockBytes;
  }
}

CU2CL_OUT_OF_LINE void cu_check_open_block(uint watches, cu_checker* checker, uint site) {
  cu_find_record(checker, 0);
  if (checker->record == 0) return;
  global volatile uint* words = (global volatile uint*)checker->record;
  for (uint i = 0; i < __builtin_offsetof(cu_block_record, variables) / 4; ++i) words[i] = 0;
  cu_record_of(checker)->watches = watches;
  cu_record_of(checker)->dynamicVariable = CU2CL_ANY_VARIABLE;
}

CU2CL_OUT_OF_LINE void cu_list_shared(ulong start, uint size, cu_checker* checker) {
  global volatile cu_block_record* record = cu_record_of(checker);
  if (checker->record == 0) return;
  const uint number = record->variableCount++;
  if (number >= CU2CL_MOST_SHARED_VARIABLES) return;
  if (size == CU2CL_DYNAMIC_SIZE) {
    record->dynamicVariable = number;
    size = checker->launch->dynamicShared;
  }
  record->variables[number].start = start;
  record->variables[number].size = size;
  record->variables[number].firstGranule = record->granuleCount;
  if (record->watches == 0) return;
  const uint count = (size + checker->launch->granule - 1) / checker->launch->granule;
  global ulong* stamps = (global ulong*)(cu_granules_of(checker) + record->granuleCount);
  for (uint i = 0; i < count * sizeof(cu_granule) / sizeof(ulong); ++i) stamps[i] = 0;
  record->granuleCount += count;
}

static CU2CL_ON_SHARED void cu_check_add_shared(local const volatile void* start, uint size, cu_checker* checker,
                                                uint site) {
  cu_list_shared((ulong)start, size, checker);
}

CU2CL_OUT_OF_LINE void cu_check_join_block(cu_checker* checker, uint site) {
  const uint lanes = cu_lanes_together();
  cu_find_record(checker, (uint)checker->block + 1);
  cu_rejoin(lanes);
}

// From the top: the barriers that the thread has passed, a set bit, whether the access is ordered, 10 bits of the
// thread, and 16 of the site.
static ulong cu_stamp(uint use, const cu_checker* checker, uint site) {
  return upsample(checker->barriers, 1u << 27 | ((use & CU2CL_IS_ORDERED) != 0) << 26 | checker->thread << 16 | site);
}

static bool cu_are_concurrent(ulong a, ulong b) { return a >> 27 == b >> 27; }
static bool cu_are_of_one_warp(ulong a, ulong b) { return ((a ^ b) >> 21 & 31) == 0; }

static void cu_compare_stamps(ulong own, uint use, ulong other, uint otherUse, uint offset, cu_checker* checker) {
  if (!cu_are_concurrent(own, other) || cu_are_of_one_warp(own, other) || (own & other) >> 26 & 1) return;
  global cu_fault* fault = cu_note_access(checker, own & 0xffff, CU2CL_RACE, use, offset, 0, 0);
  fault->otherSite = other & 0xffff;
  fault->otherThread = other >> 16 & 1023;
  fault->otherUse = otherUse;
}

// Each access is recorded before the other kind is looked at, so that one of two simultaneous ones sees the other.
static void cu_watch_races(global volatile cu_granule* granule, ulong stamp, uint use, uint offset, cu_checker* checker) {
  if (use & CU2CL_READS) {
    const ulong first = granule->reads[0];
    granule->reads[cu_are_concurrent(stamp, first) && !cu_are_of_one_warp(stamp, first)] = stamp;
    cu_compare_stamps(stamp, CU2CL_READS, granule->write, CU2CL_WRITES, offset, checker);
  }
  if (!(use & CU2CL_WRITES)) return;
  granule->write = stamp;
  for (uint i = 0; i < 2; ++i) cu_compare_stamps(stamp, CU2CL_WRITES, granule->reads[i], CU2CL_READS, offset, checker);
}

static void cu_watch_shared(uint firstGranule, uint offset, uint size, uint use, cu_checker* checker, uint site) {
  const uint watches = cu_record_of(checker)->watches;
  const uint shift = 31 - clz(checker->launch->granule);
  const ulong stamp = cu_stamp(use, checker, site);
  bool isUnset = (use & (CU2CL_READS | CU2CL_MAY_BE_UNSET)) == CU2CL_READS;
  for (uint i = offset >> shift; i <= (offset + size - 1) >> shift; ++i) {
    global volatile cu_granule* granule = cu_granules_of(checker) + firstGranule + i;
    isUnset = isUnset && granule->write == 0;
    if (watches & CU2CL_WATCHES_RACES) cu_watch_races(granule, stamp, use, offset, checker);
    if (use & CU2CL_WRITES) granule->write = stamp;
  }
  if (isUnset) cu_note_access(checker, site, CU2CL_UNSET_SHARED, use, offset, size, 0);
}

// The last variable that starts at or before the address, or else the one that starts first.
static uint cu_variable_at(global volatile cu_block_record* record, ulong address) {
  uint best = 0;
  for (uint i = 1; i < record->variableCount; ++i) {
    const ulong start = record->variables[i].start;
    const ulong rival = record->variables[best].start;
    if (rival > address ? start < rival : start > rival && start <= address) best = i;
  }
  return best;
}

// Gives how far to move the access.
CU2CL_OUT_OF_LINE long cu_check_shared_at(ulong address, uint size, uint use, uint variable, cu_checker* checker,
                                          uint site) {
  global volatile cu_block_record* record = cu_record_of(checker);
  if (checker->record == 0 || size == 0 || record->variableCount - 1 >= CU2CL_MOST_SHARED_VARIABLES) return 0;
  if (variable == CU2CL_ANY_VARIABLE) variable = cu_variable_at(record, address);
  const ulong offset = address - record->variables[variable].start;
  const uint objectSize = record->variables[variable].size;
  if (size > sub_sat((ulong)objectSize, offset)) {
    const uint kind = variable == record->dynamicVariable ? CU2CL_STRAYS_IN_DYNAMIC : CU2CL_STRAYS_IN_SHARED;
    cu_note_access(checker, site, kind, use, offset, size, objectSize);
    return -offset;
  }
  if (record->watches != 0) cu_watch_shared(record->variables[variable].firstGranule, offset, size, use, checker, site);
  return 0;
}

static CU2CL_ON_SHARED local void* cu_check_shared(local const volatile void* place, uint size, uint use, uint variable,
                                                   cu_checker* checker, uint site) {
  const uint lanes = cu_lanes_together();
  const long move = cu_check_shared_at((ulong)place, size, use, variable, checker, site);
  cu_rejoin(lanes);
  return (local char*)place + move;
}

// All threads come to one barrier before any comes to the next, so the record need hold only the latest.
CU2CL_OUT_OF_LINE int cu_check_barrier(int predicate, cu_checker* checker, uint site) {
  global volatile cu_block_record* record = cu_record_of(checker);
  const uint own = ++checker->barriers << 16 | site;
  if (checker->record == 0) return predicate;
  const uint otherThread = record->barrierThread;
  const uint other = atomic_xchg(&record->barrier, own);
  record->barrierThread = checker->thread;
  if (other != own && other != 0 && other >> 16 == own >> 16) {
    global cu_fault* fault = cu_note_fault(checker, site, CU2CL_OTHER_BARRIER);
    fault->otherSite = other & 0xffff;
    fault->otherThread = otherThread;
  }
  if (record->pastWaits != 0) cu_note_fault(checker, site, CU2CL_MISSED_BARRIER)->otherThread = record->pastWaits - 1;
  return predicate;
}

CU2CL_OUT_OF_LINE void cu_check_past_waits(cu_checker* checker, uint site) {
  global volatile cu_block_record* record = cu_record_of(checker);
  if (checker->record == 0) return;
  atomic_or(&record->lanesPastWaits[checker->thread / 32], 1u << checker->thread % 32);
  atomic_xchg(&record->pastWaits, checker->thread + 1);
  const uint barrier = record->barrier;
  if (barrier >> 16 == (checker->barriers & 0xffff)) return;
  global cu_fault* fault = cu_note_fault(checker, barrier & 0xffff, CU2CL_MISSED_BARRIER);
  fault->thread = record->barrierThread;
  fault->otherThread = checker->thread;
}

// A lane that is not in its own mask would wait for ever on some devices.
CU2CL_OUT_OF_LINE uint cu_check_own_lane(uint mask, cu_checker* checker, uint site) {
  const uint lane = 1u << checker->thread % 32;
  if (!(mask & lane)) cu_note_fault(checker, site, CU2CL_NOT_IN_MASK)->address = mask;
  return mask | lane;
}

CU2CL_OUT_OF_LINE uint cu_check_mask(uint mask, uint came, cu_checker* checker, uint site) {
  if (checker->record == 0 || (mask & ~came) == 0) return mask;
  const uint before = atomic_or(&cu_record_of(checker)->missedLanes[checker->thread / 32], mask & ~came);
  if (before == 0) cu_record_of(checker)->missedSites[checker->thread / 32] = checker->thread << 16 | site;
  return mask;
}

// The last thread to end sees which of the missed lanes had not ended, and gives the record back.
CU2CL_OUT_OF_LINE void cu_check_leave_block(cu_checker* checker, uint site) {
  global cu_checks* launch = checker->launch;
  global volatile cu_block_record* record = cu_record_of(checker);
  if (checker->record == 0) return;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (atomic_inc(&record->ended) + 1 != launch->threads) return;
  for (uint warp = 0; warp * 32 < launch->threads; ++warp) {
    const uint lanes = record->missedLanes[warp] & record->lanesPastWaits[warp];
    if (lanes == 0) continue;
    global cu_fault* fault = cu_note_fault(checker, record->missedSites[warp] & 0xffff, CU2CL_MISSED_MASK);
    fault->thread = record->missedSites[warp] >> 16;
    fault->otherThread = warp * 32 + cu_lowest_lane(lanes);
  }
  cu_threadfence();
  atomic_xchg(&launch->owners[(checker->record - launch->blocks) / launch->blockBytes], 0);
}

#endif
