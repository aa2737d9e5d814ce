// Warp operations in the scheduled form. Each lane posts what it waits at, and the first lane of each warp works out
// which of them may go on, and with what result.

enum {
  CU2CL_SPINNING = CU2CL_FIRST_WARP_STATE,  // Its value says whether it only waits.
  CU2CL_CONVERGING,                         // It names no lanes, and goes on with those that come to the same place.
  CU2CL_VOTING,                             // This and all later ones wait for the lanes of their mask.
  CU2CL_SHUFFLING,
  CU2CL_MATCHING,
  CU2CL_ADDING,
  CU2CL_TAKING_MIN,
  CU2CL_TAKING_MAX,
  CU2CL_TAKING_AND,
  CU2CL_TAKING_OR,
  CU2CL_TAKING_XOR,
};

// What a warp reports to its block.
enum {
  CU2CL_SOME_GO_ON = 1,
  CU2CL_SOME_AT_BARRIER = 2,
  CU2CL_SOME_AT_WARP_OPERATION = 4,
  CU2CL_SOME_POLL = 8,
  CU2CL_GIVING_UP = 16,
};

#ifndef CU2CL_MOST_THREADS
#define CU2CL_MOST_THREADS 1024
#endif

typedef struct {
#ifdef CU2CL_BLOCK_X
  cu_lane lanes[CU2CL_BLOCK_X * CU2CL_BLOCK_Y * CU2CL_BLOCK_Z];
#else
  cu_lane lanes[CU2CL_MOST_THREADS];
#endif
} cu_warps;

static void cu_activemask_wait(cu_thread* thread) { cu_wait(thread, CU2CL_CONVERGING, 0, 1); }
static void cu_converge_wait(cu_thread* thread) { cu_activemask_wait(thread); }

// At first the rest of its warp waits for a lane that spins, as for any loop. Then it lets them go, as they may be what
// it waits for.
static void cu_spin_wait(cu_thread* thread, uint rounds, bool onlyWaits) {
  const bool isPatient = rounds <= 64;
  cu_wait(thread, isPatient ? CU2CL_CONVERGING : CU2CL_SPINNING, 0, isPatient || onlyWaits);
}

// Like cu_is_running, but a lane that would meet nobody does not stop.
static bool cu_goes_on(cu_thread* thread, int pc) {
  if (thread->state == CU2CL_CONVERGING && pc < thread->aloneUntil) {
    thread->lane.value = 1u << cu_rank(thread) % 32;
    thread->state = CU2CL_RUNNING;
  }
  return cu_is_running(thread);
}

static void cu_syncwarp_wait(cu_thread* thread, uint mask) { cu_wait(thread, CU2CL_VOTING, mask, 0); }
static void cu_ballot_wait(cu_thread* thread, uint mask, int holds) { cu_wait(thread, CU2CL_VOTING, mask, holds != 0); }
static void cu_match_any_wait(cu_thread* thread, uint mask, ulong bits) { cu_wait(thread, CU2CL_MATCHING, mask, bits); }

#define CU2CL_SHUFFLE_WAIT(name, sourceOf)                                               \
  static void name(cu_thread* thread, uint mask, uint value, uint operand, uint width) { \
    thread->lane.source = sourceOf(cu_rank(thread) % 32, operand, width);                \
    cu_wait(thread, CU2CL_SHUFFLING, mask, value);                                       \
  }
CU2CL_SHUFFLE_WAIT(cu_shfl_wait, cu_source_of_shfl)
CU2CL_SHUFFLE_WAIT(cu_shfl_up_wait, cu_source_of_shfl_up)
CU2CL_SHUFFLE_WAIT(cu_shfl_down_wait, cu_source_of_shfl_down)
CU2CL_SHUFFLE_WAIT(cu_shfl_xor_wait, cu_source_of_shfl_xor)

// Widened to 64 bits, signed and unsigned values compare alike.
#define CU2CL_REDUCTION_WAIT(name, T, state) \
  static void name(cu_thread* thread, uint mask, T value) { cu_wait(thread, state, mask, (long)value); }
CU2CL_REDUCTION_WAIT(cu_reduce_add_wait, uint, CU2CL_ADDING)
CU2CL_REDUCTION_WAIT(cu_reduce_min_wait, int, CU2CL_TAKING_MIN)
CU2CL_REDUCTION_WAIT(cu_reduce_max_wait, int, CU2CL_TAKING_MAX)
CU2CL_REDUCTION_WAIT(cu_reduce_umin_wait, uint, CU2CL_TAKING_MIN)
CU2CL_REDUCTION_WAIT(cu_reduce_umax_wait, uint, CU2CL_TAKING_MAX)
CU2CL_REDUCTION_WAIT(cu_reduce_and_wait, uint, CU2CL_TAKING_AND)
CU2CL_REDUCTION_WAIT(cu_reduce_or_wait, uint, CU2CL_TAKING_OR)
CU2CL_REDUCTION_WAIT(cu_reduce_xor_wait, uint, CU2CL_TAKING_XOR)

#define CU2CL_FOR_EACH_LANE(lane, lanes)                                                        \
  for (uint lane##s_left = lanes, lane; lane = cu_lowest_lane(lane##s_left), lane##s_left != 0; \
       lane##s_left &= lane##s_left - 1)

static long cu_combine(int state, long a, long b) {
  if (state == CU2CL_TAKING_MIN) return min(a, b);
  if (state == CU2CL_TAKING_MAX) return max(a, b);
  if (state == CU2CL_TAKING_AND) return a & b;
  if (state == CU2CL_TAKING_OR) return a | b;
  return state == CU2CL_TAKING_XOR ? a ^ b : a + b;
}

// Lets a group of lanes that wait at one operation go on. A lane's mask carries its result, so that no value is
// overwritten while others may still read it.
static __attribute__((always_inline)) void cu_release(local cu_lane* warp, uint group) {
  const uint first = cu_lowest_lane(group);
  const int state = warp[first].state;
  long common = 0;
  if (state == CU2CL_VOTING || state == CU2CL_CONVERGING) {
    CU2CL_FOR_EACH_LANE(lane, group) common |= warp[lane].value << lane;
  } else if (state >= CU2CL_ADDING) {
    common = warp[first].value;
    CU2CL_FOR_EACH_LANE(lane, group & (group - 1)) common = cu_combine(state, common, warp[lane].value);
  }
  CU2CL_FOR_EACH_LANE(lane, group) {
    uint result = common;
    if (state == CU2CL_SHUFFLING) {
      const uint source = warp[lane].source;
      result = group >> source & 1 ? warp[source].value : 0;
    } else if (state == CU2CL_MATCHING) {
      CU2CL_FOR_EACH_LANE(other, group) result |= (uint)(warp[other].value == warp[lane].value) << other;
    }
    warp[lane].mask = result;
    warp[lane].pc = 0;
    warp[lane].state = CU2CL_RUNNING;
  }
}

// Returns the lanes that were let go.
static __attribute__((always_inline)) uint cu_release_complete_masks(local cu_lane* warp, uint waiting, uint live) {
  uint released = 0;
  while (waiting != 0) {
    const uint first = cu_lowest_lane(waiting);
    const uint named = (warp[first].mask | 1u << first) & live;
    uint arrived = 0;
    CU2CL_FOR_EACH_LANE(lane, named & waiting) {
      arrived |= (uint)(warp[lane].state == warp[first].state && warp[lane].mask == warp[first].mask) << lane;
    }
    waiting &= ~arrived;
    if (arrived != named) continue;
    cu_release(warp, arrived);
    released |= arrived;
  }
  return released;
}

// The lanes that are furthest behind go first, so that the others wait where the paths join. One that is alone learns
// from its `pc` where that is.
static __attribute__((always_inline)) uint cu_release_earliest(local cu_lane* warp, uint converging) {
  uint earliest = UINT_MAX;
  uint group = 0;
  CU2CL_FOR_EACH_LANE(lane, converging) earliest = min(earliest, (uint)warp[lane].pc);
  CU2CL_FOR_EACH_LANE(lane, converging) group |= (uint)(warp[lane].pc == earliest) << lane;
  uint next = USHRT_MAX;
  CU2CL_FOR_EACH_LANE(lane, converging & ~group) next = min(next, (uint)warp[lane].pc);
  cu_release(warp, group);
  if (popcount(group) == 1) warp[cu_lowest_lane(group)].pc = next;
  return group;
}

static __attribute__((always_inline)) void cu_resolve_warp(local cu_lane* warp, uint size, local int* flags,
                                                           local int* votes) {
  uint live = 0, atBarrier = 0, spinning = 0, polling = 0, converging = 0, masked = 0;
  int count = 0;
  for (uint lane = 0; lane < size; ++lane) {
    const int state = warp[lane].state;
    live |= (uint)(state != CU2CL_FINISHED) << lane;
    atBarrier |= (uint)cu_is_at_barrier(state) << lane;
    spinning |= (uint)(state == CU2CL_SPINNING) << lane;
    polling |= (uint)(state == CU2CL_SPINNING && warp[lane].value != 0) << lane;
    converging |= (uint)(state == CU2CL_CONVERGING) << lane;
    masked |= (uint)(state >= CU2CL_VOTING) << lane;
    if (cu_is_at_barrier(state)) count += warp[lane].value;
  }
  uint released = cu_release_complete_masks(warp, masked, live);
  if (released == 0 && converging != 0) {
    // Lanes that spin must not come between the steps of those that run together.
    released = cu_release_earliest(warp, converging);
  } else if (spinning != 0) {
    cu_release(warp, spinning);
    released |= spinning & ~polling;
  }
  if (count != 0) atomic_add(votes, count);
  if (live == 0) return;
  atomic_or(flags, (released != 0 ? CU2CL_SOME_GO_ON : 0) | (polling != 0 ? CU2CL_SOME_POLL : 0) |
                       (atBarrier != 0 ? CU2CL_SOME_AT_BARRIER : 0) |
                       (live != atBarrier ? CU2CL_SOME_AT_WARP_OPERATION : 0));
}

// The lanes of the warp that starts at `first` which have not finished.
static CU2CL_ON_SHARED uint cu_live_lanes(local const cu_warps* warps, uint first) {
  uint live = 0;
  for (uint lane = 0; lane < min(cu_block_size() - first, 32u); ++lane)
    live |= (uint)(warps->lanes[first + lane].state != CU2CL_FINISHED) << lane;
  return live;
}

static __attribute__((always_inline)) void cu_leave_barrier(local cu_warps* warps, uint leaving) {
  int votes = 0;
  CU2CL_FOR_EACH_LANE(warp, leaving) {
    CU2CL_FOR_EACH_LANE(lane, cu_live_lanes(warps, 32 * warp)) votes += warps->lanes[32 * warp + lane].value;
  }
  CU2CL_FOR_EACH_LANE(warp, leaving) {
    CU2CL_FOR_EACH_LANE(lane, cu_live_lanes(warps, 32 * warp)) {
      local cu_lane* own = &warps->lanes[32 * warp + lane];
      own->mask = cu_barrier_result(own->state, votes);
      own->state = CU2CL_RUNNING;
    }
  }
}

// A named barrier counts whole warps, each once all of its live lanes have come. Returns whether any go on.
static __attribute__((always_inline)) bool cu_resolve_barriers(local cu_warps* warps, local cu_block* block) {
  uint liveWarps = 0;
  for (uint first = 0; first < cu_block_size(); first += 32)
    liveWarps |= (uint)(cu_live_lanes(warps, first) != 0) << first / 32;
  uint waiting[CU2CL_NAMED_BARRIERS] = {0};
  bool someGoOn = false;
  CU2CL_FOR_EACH_LANE(warp, liveWarps) {
    local const cu_lane* lanes = &warps->lanes[32 * warp];
    const uint live = cu_live_lanes(warps, 32 * warp);
    const cu_lane leader = lanes[cu_lowest_lane(live)];
    const uint id = leader.source;
    bool hasCome = true;
    CU2CL_FOR_EACH_LANE(lane, live) hasCome &= cu_is_at_barrier(lanes[lane].state) && lanes[lane].source == id;
    if (!hasCome) continue;

    uint leaving = leader.state == CU2CL_ARRIVING ? 1u << warp : 0;
    block->arrivals[id] += leaving != 0;
    waiting[id] |= 1u << warp & ~leaving;
    if (block->arrivals[id] + popcount(waiting[id]) >= (leader.mask != 0 ? leader.mask / 32 : popcount(liveWarps))) {
      leaving |= waiting[id];
      block->arrivals[id] = waiting[id] = 0;
    }
    cu_leave_barrier(warps, leaving);
    someGoOn |= leaving != 0;
  }
  return someGoOn;
}

// Like cu_schedule, for a kernel that also has warp operations or named barriers. A deadlock ends it with `failure`.
static __attribute__((always_inline)) bool cu_schedule_lanes(cu_thread* threads, local cu_block* block,
                                                             local cu_warps* warps, const volatile int* pc,
                                                             bool hasNamedBarriers, global cu_output* output,
                                                             constant char* failure) {
  const uint size = cu_block_size();
  const int round = threads->round;
  CU2CL_FOR_EACH_TURN(turn) {
    if (!cu_exists(&threads[turn])) break;
    local cu_lane* own = &warps->lanes[cu_rank(&threads[turn])];
    own->value = threads[turn].lane.value;
    own->mask = threads[turn].lane.mask;
    own->pc = pc[turn];
    own->state = threads[turn].state;
    own->source = threads[turn].lane.source;
  }
  cu_meet();
  if (hasNamedBarriers) {
    if (cu_item_rank() == 0 && cu_resolve_barriers(warps, block)) block->flags[round] = CU2CL_SOME_GO_ON;
    cu_meet();
  }
  CU2CL_FOR_EACH_TURN(turn) {
    const uint rank = cu_rank(&threads[turn]);
    if (rank % 32 == 0 && cu_exists(&threads[turn]))
      cu_resolve_warp(&warps->lanes[rank], min(size - rank, 32u), &block->flags[round], &block->votes[round]);
  }
  cu_meet();

  const int flags = block->flags[round];
  const bool passesBarrier = flags == CU2CL_SOME_AT_BARRIER && !hasNamedBarriers;
  CU2CL_FOR_EACH_TURN(turn) {
    if (!cu_exists(&threads[turn])) break;
    local const cu_lane* own = &warps->lanes[cu_rank(&threads[turn])];
    threads[turn].aloneUntil = own->state == CU2CL_RUNNING && !cu_is_at_barrier(threads[turn].state) ? own->pc : 0;
    if (own->state == CU2CL_RUNNING) {
      threads[turn].state = CU2CL_RUNNING;
      threads[turn].lane.value = own->mask;
    }
    if (passesBarrier) cu_pass_barrier(&threads[turn], block->votes[round]);
  }
  const bool goesOn = (flags & (CU2CL_SOME_GO_ON | CU2CL_SOME_POLL)) != 0 || passesBarrier;
  if (!goesOn && flags != 0 && cu_item_rank() == 0) cu_fail(output, failure);
  cu_next_round(threads, block);
  return goesOn && (flags & CU2CL_GIVING_UP) == 0;
}

static __attribute__((always_inline)) void cu_set_busy(local cu_block* block, global cu_output* output, bool isBusy) {
  if (isBusy != block->isBusy) atomic_add(&output->busy, isBusy ? 1 : -1);
  block->isBusy = isBusy;
}

// Ends the kernel with `failure` once all of its running blocks have only polled for some seconds, while others have
// yet to start. A round takes time in proportion to the block's size.
static __attribute__((always_inline)) void cu_watch_grid(cu_thread* threads, local cu_block* block,
                                                         global cu_output* output, constant char* failure) {
  if (cu_item_rank() != 0) return;
  const int lastFlags = block->flags[(threads->round + 2) % 3];
  const bool onlyPolls = (lastFlags & (CU2CL_SOME_GO_ON | CU2CL_SOME_POLL)) == CU2CL_SOME_POLL;
  cu_set_busy(block, output, !onlyPolls);
  global const volatile cu_output* grid = output;
  const bool isStalled = onlyPolls && CU2CL_VOLATILE_READ(grid->busy) == 0 && grid->tickets != 0;
  block->stalledRounds = isStalled ? block->stalledRounds + 1 : 0;
  if (block->stalledRounds == (1u << 29) / (cu_block_size() + 16)) cu_report_failure(output, failure);
  if (onlyPolls && cu_grid_has_trapped(output)) atomic_or(&block->flags[threads->round], CU2CL_GIVING_UP);
}

static __attribute__((always_inline)) void cu_leave_grid(cu_thread* threads, local cu_block* block,
                                                         global cu_output* output) {
  if (cu_item_rank() == 0) cu_set_busy(block, output, false);
}

// What stored translations call where new ones call cu_spin_wait.
static void cu_yield_wait(cu_thread* thread) { cu_wait(thread, CU2CL_SPINNING, 0, 0); }

// What stored translations with one thread to a work-item call.
static __attribute__((always_inline)) bool cu_schedule_warps(cu_thread* thread, local cu_block* block,
                                                             local cu_warps* warps, int pc, global cu_output* output,
                                                             constant char* failure) {
  return cu_schedule_lanes(thread, block, warps, &pc, false, output, failure);
}
