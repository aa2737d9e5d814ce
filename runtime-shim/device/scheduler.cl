// The scheduled form's loop. In each round every thread runs until it waits or finishes, and then all work-items meet
// at the one real barrier in cu_schedule. A thread that has finished no longer counts, as in CUDA.

enum { CU2CL_RUNNING, CU2CL_WAITING, CU2CL_FINISHED };

typedef struct {
  volatile int state;
  int vote;   // What it brings to a counting barrier.
  int votes;  // What all brought to the last one.
  int round;  // Counts 0, 1, 2.
} cu_thread;

// A round writes its own entries and clears those of the round before last, so one barrier a round is enough.
typedef struct {
  int anyWaiting[3];
  int votes[3];
} cu_block;

static bool cu_is_first_thread(void) { return (get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0; }

static __attribute__((always_inline)) void cu_start(cu_thread *thread, local cu_block *block) {
  *thread = (cu_thread){CU2CL_RUNNING};
  if (cu_is_first_thread()) *block = (cu_block){{0}};
  barrier(CLK_LOCAL_MEM_FENCE);
}

static bool cu_is_running(const cu_thread *thread) { return thread->state == CU2CL_RUNNING; }

static void cu_finish(cu_thread *thread) { thread->state = CU2CL_FINISHED; }

// Returns whether any thread has more to do, which is the same for the whole block.
static __attribute__((always_inline)) bool cu_schedule(cu_thread *thread, local cu_block *block) {
  const int round = thread->round;
  if (thread->state == CU2CL_WAITING) {
    block->anyWaiting[round] = 1;
    if (thread->vote) atomic_inc(&block->votes[round]);
    thread->state = CU2CL_RUNNING;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  thread->votes = block->votes[round];
  thread->round = (round + 1) % 3;
  if (cu_is_first_thread()) block->anyWaiting[(round + 2) % 3] = block->votes[(round + 2) % 3] = 0;
  return block->anyWaiting[round];
}

// For each barrier NAME, the translator calls NAME_wait before the thread stops, and NAME_result once it goes on.
static void cu_syncthreads_count_wait(cu_thread *thread, int predicate) {
  thread->state = CU2CL_WAITING;
  thread->vote = predicate;
}
static void cu_syncthreads_wait(cu_thread *thread) { cu_syncthreads_count_wait(thread, 0); }
static void cu_syncthreads_or_wait(cu_thread *thread, int predicate) { cu_syncthreads_count_wait(thread, predicate); }
static void cu_syncthreads_and_wait(cu_thread *thread, int predicate) { cu_syncthreads_count_wait(thread, !predicate); }

static int cu_syncthreads_count_result(const cu_thread *thread) { return thread->votes; }
static int cu_syncthreads_or_result(const cu_thread *thread) { return thread->votes != 0; }
static int cu_syncthreads_and_result(const cu_thread *thread) { return thread->votes == 0; }
