// The lane form, in which one work-item runs a whole block, a statement at a time for all threads.
//
// CU2CL_LANES  the number of threads, which CU2CL_BLOCK_X, _Y and _Z arrange

#ifdef CU2CL_LANES

#define CU2CL_WARPS ((CU2CL_LANES + 31) / 32)
#define CU2CL_WIDEST_WARP (CU2CL_LANES < 32 ? CU2CL_LANES : 32)
#define cu_lane_count() (32 * CU2CL_WARPS)

#if defined(__AVX512F__)
#define CU2CL_VECTOR_LANES 16
#elif defined(__AVX__)
#define CU2CL_VECTOR_LANES 8
#else
#define CU2CL_VECTOR_LANES 4
#endif

// Threads are taken a row at a time. Where the block's shape allows, a row's threads differ only in x, and count up.
#define CU2CL_IS_FLAT (CU2CL_BLOCK_X == CU2CL_LANES)
#if CU2CL_IS_FLAT && CU2CL_LANES <= 16
#define CU2CL_MASKED_ROW (CU2CL_LANES <= 8 ? 8 : 16)
#elif CU2CL_IS_FLAT || CU2CL_BLOCK_X % 32 == 0 || CU2CL_BLOCK_X % 8 != 0
#define CU2CL_MASKED_ROW 32
#elif CU2CL_BLOCK_X % 16 == 0
#define CU2CL_MASKED_ROW 16
#else
#define CU2CL_MASKED_ROW 8
#endif
#define CU2CL_WHOLE_ROW (CU2CL_BLOCK_X >= 8 ? CU2CL_BLOCK_X : CU2CL_LANES)

// The loops below declare cu_row, cu_row_length and cu_column.
#define cu_lane_rank() (cu_row * cu_row_length + cu_column)

typedef struct {
  uint x, y, z;
  uint ticket;  // See cu_enter_lanes.
} cu_place;

static CU2CL_INLINE cu_place cu_place_in_row(uint row, uint length, uint column, uint ticket) {
  const bool isStraight = CU2CL_BLOCK_X % length == 0;
  const uint rank = row * length + (isStraight ? 0 : column);
  const uint x = CU2CL_IS_FLAT ? row * length + column : rank % CU2CL_BLOCK_X + (isStraight ? column : 0);
  const uint y = CU2CL_BLOCK_Z == 1 ? rank / CU2CL_BLOCK_X : rank / CU2CL_BLOCK_X % CU2CL_BLOCK_Y;
  const cu_place place = {x, CU2CL_BLOCK_Y == 1 ? 0 : y, CU2CL_BLOCK_Z == 1 ? 0 : rank / (CU2CL_LANES / CU2CL_BLOCK_Z),
                          ticket};
  return place;
}
#define cu_own_place() cu_place_in_row(cu_row, cu_row_length, cu_column, cu_ticket)

static CU2CL_INLINE uint get_local_id_at(cu_place place, uint dimension) {
  return dimension == 0 ? place.x : dimension == 1 ? place.y : place.z;
}

static CU2CL_INLINE uint get_group_id_at(cu_place place, uint dimension) {
  if (place.ticket == UINT_MAX) return get_group_id(dimension);
  const uint ticket = place.ticket, columns = get_num_groups(0), rows = get_num_groups(1);
  return dimension == 0 ? ticket % columns : dimension == 1 ? ticket / columns % rows : ticket / columns / rows;
}

static void cu_assert_fail_at(cu_place at, global cu_output* output, constant char* expression, constant char* file,
                              uint line, constant char* function) {
  const ulong place[7] = {line, get_group_id_at(at, 0), get_group_id_at(at, 1), get_group_id_at(at, 2), at.x, at.y,
                          at.z};
  cu_report_assertion(output, expression, file, function, place);
}

// PoCL replaces a local variable by an argument, and crashes if its address has gone into a vector of constants.
static CU2CL_INLINE size_t cu_hidden_zero(void) {
  size_t zero = 0;
  CU2CL_FORGET(zero);
  return zero;
}
#define cu_at_run_time(address) ((address) + cu_hidden_zero())

// A masked access is a hundred times slower if an idle lane's address, as in `i > 0 ? tile[i - 1] : 0`, is in a page
// that was never written. So shared memory has CU2CL_MARGIN bytes that were, on either side.
#ifdef CU2CL_MARGIN
#define CU2CL_WRITE_MARGIN(start)                                  \
  for (uint cu_byte = 0; cu_byte <= CU2CL_MARGIN; cu_byte += 4096) \
  ((volatile local uchar*)start)[min(cu_byte, CU2CL_MARGIN - 1u)] = 0
#define CU2CL_SHARED_MARGIN(side)             \
  local uchar cu_margin_##side[CU2CL_MARGIN]; \
  CU2CL_WRITE_MARGIN(cu_margin_##side)
#define CU2CL_SKIP_MARGIN(dynamic) \
  CU2CL_WRITE_MARGIN(dynamic);     \
  dynamic += CU2CL_MARGIN / sizeof *dynamic;
#else
#define CU2CL_SHARED_MARGIN(side)
#endif

// A set of the block's threads.
typedef struct {
  uint ofWarp[CU2CL_WARPS];
} cu_lanes;

#define CU2CL_FOR_EACH_WARP(warp) for (uint warp = 0; warp < CU2CL_WARPS; ++warp)
#define CU2CL_FOR_EACH_WARP_IN(warp, lanes) \
  _Pragma("nounroll") CU2CL_FOR_EACH_WARP(warp) if ((lanes)->ofWarp[warp] != 0)

static CU2CL_INLINE cu_lanes cu_all_lanes(void) {
  cu_lanes all;
  CU2CL_FOR_EACH_WARP(warp) all.ofWarp[warp] = warp < CU2CL_LANES / 32 ? ~0u : (1u << CU2CL_LANES % 32) - 1;
  return all;
}

static CU2CL_INLINE bool cu_any_lane(const cu_lanes* lanes) {
  uint any = 0;
  CU2CL_FOR_EACH_WARP(warp) any |= lanes->ofWarp[warp];
  return any != 0;
}

static CU2CL_INLINE void cu_join_lanes(cu_lanes* to, cu_lanes* from) {
  CU2CL_FOR_EACH_WARP(warp) {
    to->ofWarp[warp] |= from->ofWarp[warp];
    from->ofWarp[warp] = 0;
  }
}

typedef int8 __attribute__((may_alias)) cu_eight_lanes;
typedef int16 __attribute__((may_alias)) cu_sixteen_lanes;

// A bit for each of a warp's values that equals `wanted`.
static CU2CL_INLINE uint cu_lanes_with(const uint* values, uint wanted) {
  uint lanes = 0;
#if defined(__AVX512F__)
#pragma unroll
  for (uint i = 0; i < CU2CL_WIDEST_WARP; i += 16)
    lanes |= (uint)__builtin_ia32_cmpd512_mask(*(const cu_sixteen_lanes*)(values + i), (int16)wanted, 0, -1) << i;
#elif defined(__AVX__)
#pragma unroll
  for (uint i = 0; i < CU2CL_WIDEST_WARP; i += 8)
    lanes |= (uint)__builtin_ia32_movmskps256(as_float8(*(const cu_eight_lanes*)(values + i) == (int8)wanted)) << i;
#else
  for (uint i = 0; i < 32; ++i) lanes |= values[i] == wanted ? 1u << i : 0;
#endif
  return lanes;
}

static CU2CL_OUT_OF_LINE void cu_move_chosen(cu_lanes* to, cu_lanes* from, const uint* choices, uint choice) {
  CU2CL_FOR_EACH_WARP_IN(warp, from) {
    const uint moving = cu_lanes_with(choices + 32 * warp, choice) & from->ofWarp[warp];
    to->ofWarp[warp] |= moving;
    from->ofWarp[warp] ^= moving;
  }
}
#define cu_choose(choice) (cu_choices[cu_lane_rank()] = (choice))
#define cu_move_lanes(to, from, choice) cu_move_chosen(to, from, cu_choices, choice)

// These are read a whole warp at a time, and to LLVM one undefined lane spoils a vector's result.
#define CU2CL_LANE_ARRAY(T, name) T name[cu_lane_count()] __attribute__((aligned(64))) = {0}
#define CU2CL_DECLARE_LANES()                               \
  const uint cu_row = 0, cu_row_length = 32, cu_column = 0; \
  uint cu_ticket = UINT_MAX, cu_polls = 0;                  \
  CU2CL_LANE_ARRAY(uint, cu_choices);                       \
  CU2CL_LANE_ARRAY(uint, cu_values);                        \
  CU2CL_LANE_ARRAY(uint, cu_high_values);                   \
  CU2CL_LANE_ARRAY(uint, cu_partners);                      \
  CU2CL_LANE_ARRAY(uint, cu_results);                       \
  ushort cu_threads[CU2CL_LANES + 1];                       \
  const char* cu_second_lane[4]

// The translator has shown that no lane depends on another. Before Clang 13, that also let masked lanes load.
#define CU2CL_PRAGMA(text) _Pragma(#text)
#if __clang_major__ >= 13
#define CU2CL_AS_VECTORS(width) \
  CU2CL_PRAGMA(clang loop vectorize(assume_safety) vectorize_width(width) interleave_count(1) unroll(disable))
#else
#define CU2CL_AS_VECTORS(width) _Pragma("nounroll")
#endif
#if CU2CL_BLOCK_X < 16 && CU2CL_BLOCK_X >= 8 && CU2CL_VECTOR_LANES > 8 || \
    CU2CL_MASKED_ROW == 8 && CU2CL_VECTOR_LANES > 8
#define CU2CL_ROW_AS_VECTORS CU2CL_AS_VECTORS(8)
#else
#define CU2CL_ROW_AS_VECTORS CU2CL_AS_VECTORS(CU2CL_VECTOR_LANES)
#endif

#define CU2CL_FOR_ROWS(length) \
  _Pragma("nounroll") for (uint cu_row_length = length, cu_row = 0; cu_row * length < CU2CL_LANES; ++cu_row)
#define CU2CL_FOR_COLUMNS CU2CL_ROW_AS_VECTORS for (uint cu_column = 0; cu_column < cu_row_length; ++cu_column)

static CU2CL_INLINE uint cu_lanes_of_row(const cu_lanes* lanes, uint row) {
  const uint first = row * CU2CL_MASKED_ROW;
  uint bits = lanes->ofWarp[first / 32] >> first % 32 & ~0u >> (32 - CU2CL_MASKED_ROW);
  // If LLVM 14 to 18 sees that one lane alone writes to an undefined array, it may lose the value.
  CU2CL_FORGET(bits);
  return bits;
}

#define CU2CL_FOR_ALL_LANES() CU2CL_FOR_ROWS(CU2CL_WHOLE_ROW) CU2CL_FOR_COLUMNS

// Unrolling makes two copies of the body. The one for full rows needs no mask.
#define CU2CL_FOR_LANES(lanes)                                                                        \
  CU2CL_FOR_ROWS(CU2CL_MASKED_ROW)                                                                    \
  for (uint cu_bits = cu_lanes_of_row(lanes, cu_row); cu_bits != 0; cu_bits = 0)                      \
  _Pragma("unroll") for (int cu_is_full = 0; cu_is_full < 2;                                          \
                         ++cu_is_full) if (cu_is_full == (cu_bits == ~0u >> (32 - CU2CL_MASKED_ROW))) \
      CU2CL_FOR_COLUMNS if (cu_is_full || (cu_bits & 1u << cu_column) != 0)

// The list ends with the number of threads in the block.
static CU2CL_OUT_OF_LINE void cu_list_threads(const cu_lanes* lanes, ushort* list) {
  CU2CL_FOR_EACH_WARP_IN(warp, lanes) {
    if (lanes->ofWarp[warp] == ~0u) {
      for (uint lane = 0; lane < 32; ++lane) *list++ = 32 * warp + lane;
    } else {
      CU2CL_FOR_EACH_LANE(lane, lanes->ofWarp[warp])* list++ = 32 * warp + lane;
    }
  }
  *list = CU2CL_LANES;
}

// For what cannot be done in vectors. A large kernel has hundreds of these, and one plain loop builds far sooner than
// two over the bits of a mask.
#define CU2CL_FOR_THREADS(lanes)                                                               \
  _Pragma("nounroll") for (uint cu_next = (cu_list_threads(lanes, cu_threads), 0), cu_row = 0, \
                           cu_row_length = CU2CL_LANES, cu_column;                             \
                           (cu_column = cu_threads[cu_next]) != CU2CL_LANES; ++cu_next)

// Vectors of `double` divide any two 32-bit integers exactly, and never trap.
#ifdef cl_khr_fp64
#define CU2CL_LANE_DIVISION(name, T)                                                     \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(T a, T b) {                                  \
    return __builtin_constant_p(b) && b != 0 ? a / b : b == 0 ? -1 : (T)((double)a / b); \
  }
#else
#define CU2CL_LANE_DIVISION(name, T) \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(T a, T b) { return b == 0 ? -1 : a / b; }
#endif
#define CU2CL_LANE_REMAINDER(name, T)                                                  \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(T a, T b) {                                \
    return __builtin_constant_p(b) && b != 0 ? a % b : a - b * cu_lane_quotient(a, b); \
  }
CU2CL_LANE_DIVISION(cu_lane_quotient, int)
CU2CL_LANE_DIVISION(cu_lane_quotient, uint)
CU2CL_LANE_REMAINDER(cu_lane_remainder, int)
CU2CL_LANE_REMAINDER(cu_lane_remainder, uint)

// A block that spins takes a ticket and is watched, as in the scheduled form. It stops counting as busy once it has
// only polled for a while.
#define CU2CL_PATIENT_POLLS 1024
#define CU2CL_MOST_POLLS (1u << 26)

static uint cu_take_lane_ticket(global cu_output* output) {
  const ulong blocks = (ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2);
  atomic_inc(&output->busy);
  if (blocks > UINT_MAX) return UINT_MAX;
  const uint ticket = atomic_inc(&output->tickets);
  if (ticket == blocks - 1) atomic_xchg(&output->tickets, 0);
  return ticket;
}

static CU2CL_INLINE void cu_stop_polling(uint* polls, global cu_output* output) {
  if (*polls >= CU2CL_PATIENT_POLLS) atomic_inc(&output->busy);
  *polls = 0;
}

// Returns whether the block is to give up.
static bool cu_poll(uint* polls, global cu_output* output, constant char* failure) {
  if (++*polls == CU2CL_PATIENT_POLLS) atomic_dec(&output->busy);
  if (*polls < CU2CL_PATIENT_POLLS) return false;
  global const volatile cu_output* grid = output;
  if (grid->busy != 0 || grid->tickets == 0) *polls = CU2CL_PATIENT_POLLS;
  if (*polls == CU2CL_MOST_POLLS) cu_report_failure(output, failure);
  return cu_grid_has_trapped(output);
}

#define cu_enter_lanes(output) (cu_ticket = cu_take_lane_ticket(output))
#define cu_poll_in_lanes(onlyWaits, output, failure) ((onlyWaits) && cu_poll(&cu_polls, output, failure))
#define cu_resume_lanes(output) cu_stop_polling(&cu_polls, output)
#define cu_leave_lanes(output) (cu_resume_lanes(output), atomic_dec(&(output)->busy))

#endif
