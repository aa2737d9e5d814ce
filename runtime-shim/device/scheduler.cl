// The scheduled form's loop. In each round every thread runs until it waits or finishes, and then all work-items meet
// at the real barriers in cu_schedule. A thread that has finished no longer counts, as in CUDA.
//
// For each waiting primitive NAME, the translator calls NAME_wait before the thread stops, and cu_result once it goes
// on. `threads` are all those of a work-item, which has several if the block is larger than a work-group may be.

#ifndef CU2CL_THREADS_PER_ITEM
#define CU2CL_THREADS_PER_ITEM 1
#endif
#define cu_threads_per_item() CU2CL_THREADS_PER_ITEM
#define CU2CL_FOR_EACH_TURN(turn) for (int turn = 0; turn < CU2CL_THREADS_PER_ITEM; ++turn)

// A work-item that runs the whole block has nobody to meet.
static __attribute__((always_inline)) void cu_meet(void) {
#if CU2CL_NVIDIA >= 700
  // OpenCL's barrier promises that a warp comes to it together, and the assembler does not always rejoin its lanes.
  __asm__ volatile("barrier.sync 0;" ::: "memory");
#elif CU2CL_THREADS_PER_ITEM != CU2CL_BLOCK_X * CU2CL_BLOCK_Y * CU2CL_BLOCK_Z
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

enum {
  CU2CL_RUNNING,
  CU2CL_FINISHED,
  CU2CL_COUNTING,  // At a barrier, as are the next three.
  CU2CL_ANY_TRUE,
  CU2CL_NONE_FALSE,
  CU2CL_ARRIVING,
  CU2CL_FIRST_WARP_STATE,
};

typedef struct {
  ulong value;  // What it brings to the operation that it waits at, and then the result.
  uint mask;    // At a barrier: the number of threads that it waits for, or 0 for all.
  ushort pc;
  uchar state;
  uchar source;  // The lane that a shuffle reads, or the number of a barrier.
} cu_lane;

typedef struct {
  volatile int state;  // Or PoCL threads the jumps through the loop, and then miscompiles its barriers.
  int round;           // Counts 0, 1, 2.
  uint rank;
  ulong ticket;
  int aloneUntil;  // Before this place, no other lane of its warp can meet it.
  cu_lane lane;
} cu_thread;

#define CU2CL_NAMED_BARRIERS 16

// A round writes its own flags and votes and clears those of the round before last, so that clearing needs no barrier.
typedef struct {
  int flags[3];
  int votes[3];
  ulong ticket;
  bool isBusy;                           // It counts in cu_output's `busy`.
  uint stalledRounds;                    // For so long, no block has been busy.
  uchar arrivals[CU2CL_NAMED_BARRIERS];  // The warps that have come to each, and not stayed.
} cu_block;

static uint cu_block_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

#if CU2CL_THREADS_PER_ITEM > 1
static uint cu_rank(const cu_thread* thread) { return thread->rank; }
static uint get_local_id_of(const cu_thread* thread, uint dimension) { return cu_index_at(thread->rank, dimension); }
#else
static uint cu_rank(const cu_thread* thread) { return cu_item_rank(); }
static uint get_local_id_of(const cu_thread* thread, uint dimension) { return get_local_id(dimension); }
#endif

// The last work-item may have more turns than the block has threads left.
static bool cu_exists(const cu_thread* thread) { return CU2CL_THREADS_PER_ITEM == 1 || thread->rank < cu_block_size(); }

static __attribute__((always_inline)) void cu_start(cu_thread* threads, local cu_block* block) {
  CU2CL_FOR_EACH_TURN(turn) {
    threads[turn].rank = cu_item_rank() * CU2CL_THREADS_PER_ITEM + turn;
    threads[turn].state = cu_exists(&threads[turn]) ? CU2CL_RUNNING : CU2CL_FINISHED;
    threads[turn].ticket = ULONG_MAX;
    threads[turn].aloneUntil = 0;
  }
  threads->round = 0;
  if (cu_item_rank() == 0) {
    for (int i = 0; i < 3; ++i) block->flags[i] = block->votes[i] = 0;
    for (int i = 0; i < CU2CL_NAMED_BARRIERS; ++i) block->arrivals[i] = 0;
    block->isBusy = false;
    block->stalledRounds = 0;
  }
  cu_meet();
}

// OpenCL starts work-groups in any order. Numbered as they start, a block can wait for those before it.
static __attribute__((always_inline)) void cu_take_ticket(cu_thread* threads, local cu_block* block,
                                                          global cu_output* output) {
  if (cu_item_rank() == 0) {
    const ulong blocks = (ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2);
    block->ticket = blocks <= UINT_MAX ? atomic_inc(&output->tickets) : ULONG_MAX;
    if (block->ticket == blocks - 1) atomic_xchg(&output->tickets, 0);
  }
  cu_meet();
  CU2CL_FOR_EACH_TURN(turn) threads[turn].ticket = block->ticket;
}

static uint get_group_id_of(const cu_thread* thread, uint dimension) {
  if (thread->ticket == ULONG_MAX) return get_group_id(dimension);
  const uint ticket = thread->ticket, columns = get_num_groups(0), rows = get_num_groups(1);
  return dimension == 0 ? ticket % columns : dimension == 1 ? ticket / columns % rows : ticket / columns / rows;
}

static void cu_assert_fail_of(const cu_thread* thread, global cu_output* output, constant char* expression,
                              constant char* file, uint line, constant char* function) {
  ulong place[7] = {line};
  for (uint dimension = 0; dimension < 3; ++dimension) {
    place[1 + dimension] = get_group_id_of(thread, dimension);
    place[4 + dimension] = get_local_id_of(thread, dimension);
  }
  cu_report_assertion(output, expression, file, function, place);
}

static bool cu_is_running(const cu_thread* thread) {
#ifdef CU2CL_POCL
  // Or LLVM follows each load back through every state, and takes minutes over a large kernel.
  CU2CL_FORGET_MEMORY();
#endif
  return thread->state == CU2CL_RUNNING;
}

// Each step finds its frame anew. Or LLVM works out the address of every field ahead of the loop, which doubles the
// time that a large kernel takes to compile.
static int cu_afresh(int turn) {
#if defined(CU2CL_POCL) && CU2CL_THREADS_PER_ITEM > 1
  CU2CL_FORGET(turn);
#endif
  return turn;
}

static void cu_finish(cu_thread* thread) { thread->state = CU2CL_FINISHED; }

// Stored modules of version 1 call this.
static void cu_exit_wait(cu_thread* thread) { cu_finish(thread); }

static uint cu_result(const cu_thread* thread) { return thread->lane.value; }

static void cu_wait(cu_thread* thread, int state, uint mask, ulong value) {
  thread->state = state;
  thread->lane.mask = mask;
  thread->lane.value = value;
}

#define CU2CL_BARRIER_WAIT(name, state, vote)                             \
  static void name(cu_thread* thread, uint id, uint threads, int holds) { \
    thread->lane.source = id % CU2CL_NAMED_BARRIERS;                      \
    cu_wait(thread, state, threads, vote);                                \
  }
CU2CL_BARRIER_WAIT(cu_named_count_wait, CU2CL_COUNTING, holds != 0)
CU2CL_BARRIER_WAIT(cu_named_or_wait, CU2CL_ANY_TRUE, holds != 0)
CU2CL_BARRIER_WAIT(cu_named_and_wait, CU2CL_NONE_FALSE, holds == 0)

static void cu_named_sync_wait(cu_thread* thread, uint id, uint threads) {
  cu_named_count_wait(thread, id, threads, 0);
}
static void cu_named_arrive_wait(cu_thread* thread, uint id, uint threads) {
  cu_named_sync_wait(thread, id, threads);
  thread->state = CU2CL_ARRIVING;
}

static void cu_syncthreads_wait(cu_thread* thread) { cu_named_sync_wait(thread, 0, 0); }
static void cu_syncthreads_count_wait(cu_thread* thread, int holds) { cu_named_count_wait(thread, 0, 0, holds); }
static void cu_syncthreads_or_wait(cu_thread* thread, int holds) { cu_named_or_wait(thread, 0, 0, holds); }
static void cu_syncthreads_and_wait(cu_thread* thread, int holds) { cu_named_and_wait(thread, 0, 0, holds); }

static bool cu_is_at_barrier(int state) { return state >= CU2CL_COUNTING && state < CU2CL_FIRST_WARP_STATE; }

static int cu_barrier_result(int state, int votes) {
  return state == CU2CL_COUNTING ? votes : (votes != 0) == (state == CU2CL_ANY_TRUE);
}

static void cu_pass_barrier(cu_thread* thread, int votes) {
  const int state = thread->state;
  if (!cu_is_at_barrier(state)) return;
  thread->lane.value = cu_barrier_result(state, votes);
  thread->state = CU2CL_RUNNING;
}

static __attribute__((always_inline)) void cu_next_round(cu_thread* threads, local cu_block* block) {
  const int stale = (threads->round + 2) % 3;
  if (cu_item_rank() == 0) block->flags[stale] = block->votes[stale] = 0;
  threads->round = (threads->round + 1) % 3;
}

// For a kernel that waits at barriers only. Returns whether any thread has more to do, which all threads agree on.
static __attribute__((always_inline)) bool cu_schedule(cu_thread* threads, local cu_block* block) {
  const int round = threads->round;
  CU2CL_FOR_EACH_TURN(turn) {
    if (threads[turn].state == CU2CL_FINISHED) continue;
    block->flags[round] = 1;
    if (threads[turn].lane.value != 0) atomic_inc(&block->votes[round]);
  }
  cu_meet();
  CU2CL_FOR_EACH_TURN(turn) cu_pass_barrier(&threads[turn], block->votes[round]);
  cu_next_round(threads, block);
  return block->flags[round];
}
