// The scheduled form's loop. In each round every thread runs until it waits or finishes, and then all work-items meet
// at the real barriers in cu_schedule. A thread that has finished no longer counts, as in CUDA.
//
// For each waiting primitive NAME, the translator calls NAME_wait before the thread stops, and cu_result once it goes
// on.

enum {
  CU2CL_RUNNING,
  CU2CL_FINISHED,
  CU2CL_COUNTING,  // At a barrier, as are the next two.
  CU2CL_ANY_TRUE,
  CU2CL_NONE_FALSE,
  CU2CL_FIRST_WARP_STATE,
};

typedef struct {
  ulong value;  // What it brings to the operation that it waits at, and then the result.
  uint mask;
  ushort pc;
  uchar state;
  uchar source;  // The lane that a shuffle reads.
} cu_lane;

typedef struct {
  volatile int state;  // Or PoCL threads the jumps through the loop, and then miscompiles its barriers.
  int round;           // Counts 0, 1, 2.
  cu_lane lane;
} cu_thread;

// A round writes its own entries and clears those of the round before last, so that clearing needs no barrier.
typedef struct {
  int flags[3];
  int votes[3];
} cu_block;

static uint cu_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

static __attribute__((always_inline)) void cu_start(cu_thread* thread, local cu_block* block) {
  thread->state = CU2CL_RUNNING;
  thread->round = 0;
  if (cu_thread_rank() == 0) {
    for (int i = 0; i < 3; ++i) block->flags[i] = block->votes[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

static bool cu_is_running(const cu_thread* thread) { return thread->state == CU2CL_RUNNING; }

static void cu_finish(cu_thread* thread) { thread->state = CU2CL_FINISHED; }

static uint cu_result(const cu_thread* thread) { return thread->lane.value; }

static void cu_wait(cu_thread* thread, int state, uint mask, ulong value) {
  thread->state = state;
  thread->lane.mask = mask;
  thread->lane.value = value;
}

static void cu_syncthreads_wait(cu_thread* thread) { cu_wait(thread, CU2CL_COUNTING, 0, 0); }
static void cu_syncthreads_count_wait(cu_thread* thread, int holds) { cu_wait(thread, CU2CL_COUNTING, 0, holds != 0); }
static void cu_syncthreads_or_wait(cu_thread* thread, int holds) { cu_wait(thread, CU2CL_ANY_TRUE, 0, holds != 0); }
static void cu_syncthreads_and_wait(cu_thread* thread, int holds) { cu_wait(thread, CU2CL_NONE_FALSE, 0, holds == 0); }

static bool cu_is_at_barrier(int state) { return state >= CU2CL_COUNTING && state < CU2CL_FIRST_WARP_STATE; }

static void cu_pass_barrier(cu_thread* thread, int votes) {
  const int state = thread->state;
  if (!cu_is_at_barrier(state)) return;
  thread->lane.value = state == CU2CL_COUNTING ? votes : (votes != 0) == (state == CU2CL_ANY_TRUE);
  thread->state = CU2CL_RUNNING;
}

static __attribute__((always_inline)) void cu_next_round(cu_thread* thread, local cu_block* block) {
  const int stale = (thread->round + 2) % 3;
  if (cu_thread_rank() == 0) block->flags[stale] = block->votes[stale] = 0;
  thread->round = (thread->round + 1) % 3;
}

// For a kernel that waits at barriers only. Returns whether any thread has more to do, which all threads agree on.
static __attribute__((always_inline)) bool cu_schedule(cu_thread* thread, local cu_block* block) {
  const int round = thread->round;
  if (thread->state != CU2CL_FINISHED) {
    block->flags[round] = 1;
    if (thread->lane.value != 0) atomic_inc(&block->votes[round]);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  cu_pass_barrier(thread, block->votes[round]);
  cu_next_round(thread, block);
  return block->flags[round];
}
