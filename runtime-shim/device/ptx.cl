// What the portable forms of inline PTX call, beyond the functions behind CUDA's own intrinsics.

// Whether an `asm` statement that needs this compute capability runs as it stands.
#define CU2CL_HAS_PTX(sm) (CU2CL_PTX >= (sm))

// Integers. `define(name, T, U)` also gets the unsigned type of the same size.
#define CU2CL_FOR_WORDS(name, define) \
  define(name, int, uint) define(name, uint, uint) define(name, long, ulong) define(name, ulong, ulong)
#define CU2CL_FOR_INTEGERS(name, define) \
  define(name, short, ushort) define(name, ushort, ushort) CU2CL_FOR_WORDS(name, define)
#define CU2CL_BITS_OF(T) ((uint)(8 * sizeof(T)))
#define CU2CL_IS_SIGNED(T) ((T)(-1) < (T)0)

// Neither may trap: dividing by zero gives all ones, and the least number divided by -1 gives itself.
#define CU2CL_DIVIDE(name, T, U)                                                          \
  static CU2CL_OVERLOAD T name(T a, T b) {                                                \
    return b == 0 ? (T)(-1) : CU2CL_IS_SIGNED(T) && b == (T)(-1) ? (T)(0 - (U)a) : a / b; \
  }
#define CU2CL_REMAINDER(name, T, U) \
  static CU2CL_OVERLOAD T name(T a, T b) { return b == 0 ? (T)(-1) : CU2CL_IS_SIGNED(T) && b == (T)(-1) ? 0 : a % b; }
#define CU2CL_MAGNITUDE(name, T, U) \
  static CU2CL_OVERLOAD T name(T a) { return a < 0 ? 0 - (U)a : (U)a; }
#define CU2CL_DISTANCE(name, T, U) \
  static CU2CL_OVERLOAD T name(T a, T b) { return (U)max(a, b) - (U)min(a, b); }
#define CU2CL_SHIFT_LEFT(name, T, U) \
  static CU2CL_OVERLOAD T name(T a, uint count) { return count < CU2CL_BITS_OF(T) ? a << count : 0; }
#define CU2CL_SHIFT_RIGHT(name, T, U) \
  static CU2CL_OVERLOAD T name(T a, uint count) { return count < CU2CL_BITS_OF(T) ? a >> count : a < 0 ? -1 : 0; }
CU2CL_FOR_INTEGERS(cu_ptx_div, CU2CL_DIVIDE)
CU2CL_FOR_INTEGERS(cu_ptx_rem, CU2CL_REMAINDER)
CU2CL_FOR_INTEGERS(cu_ptx_abs, CU2CL_MAGNITUDE)
CU2CL_FOR_INTEGERS(cu_ptx_distance, CU2CL_DISTANCE)
CU2CL_FOR_INTEGERS(cu_ptx_shl, CU2CL_SHIFT_LEFT)
CU2CL_FOR_INTEGERS(cu_ptx_shr, CU2CL_SHIFT_RIGHT)

#define CU2CL_ADD_WITH_CARRY(name, T, U)                              \
  static CU2CL_OVERLOAD T name(T a, T b, uint carried, uint* carry) { \
    const U sum = (U)a + (U)b + carried;                              \
    *carry = carried != 0 ? sum <= (U)a : sum < (U)a;                 \
    return sum;                                                       \
  }
CU2CL_FOR_WORDS(cu_ptx_add_cc, CU2CL_ADD_WITH_CARRY)

static CU2CL_OVERLOAD int cu_ptx_mul24_lo(int a, int b) { return cu_mul24(a, b); }
static CU2CL_OVERLOAD uint cu_ptx_mul24_lo(uint a, uint b) { return cu_umul24(a, b); }
static CU2CL_OVERLOAD int cu_ptx_mul24_hi(int a, int b) {
  return (long)(int)cu_extend24(a) * (int)cu_extend24(b) >> 16;
}
static CU2CL_OVERLOAD uint cu_ptx_mul24_hi(uint a, uint b) { return (ulong)(a & 0xffffff) * (b & 0xffffff) >> 16; }

// Bits and bit fields.
#define CU2CL_COUNT_ONES(name, T, U) \
  static CU2CL_OVERLOAD uint name(T a) { return popcount(a); }
#define CU2CL_COUNT_ZEROS(name, T, U) \
  static CU2CL_OVERLOAD uint name(T a) { return clz(a); }
#define CU2CL_FIND_BIT(name, T, U) \
  static CU2CL_OVERLOAD uint name(T a) { return CU2CL_BITS_OF(T) - 1 - (uint)clz(a < 0 ? ~a : a); }
#define CU2CL_FIND_SHIFT(name, T, U) \
  static CU2CL_OVERLOAD uint name(T a) { return cu_ptx_bfind(a) == ~0u ? ~0u : CU2CL_BITS_OF(T) - 1 - cu_ptx_bfind(a); }
// A signed field that runs off the top takes the sign of the whole.
// By a mask: for AMD's GPUs, LLVM 21 makes a shift up and down into an extraction that takes 32 bits for none.
#define CU2CL_EXTRACT(name, T, U)                                                  \
  static CU2CL_OVERLOAD T name(T a, uint start, uint length) {                     \
    const U field = cu_ptx_shr(a, start & 255) & ~cu_ptx_shl(~(U)0, length & 255); \
    const U sign = (T) - 1 < 0 ? cu_ptx_shl((U)1, (length & 255) - 1) : 0;         \
    return (field ^ sign) - sign;                                                  \
  }
#define CU2CL_INSERT(name, T, U)                                                 \
  static CU2CL_OVERLOAD T name(T field, T into, uint start, uint length) {       \
    const U mask = cu_ptx_shl((U)~cu_ptx_shl(~(U)0, length & 255), start & 255); \
    return (cu_ptx_shl((U)field, start & 255) & mask) | (into & ~mask);          \
  }
#define CU2CL_EXTEND_CLAMPED(name, T, U) \
  static CU2CL_OVERLOAD T name(T a, uint length) { return cu_ptx_bfe(a, 0, min(length, 32u)); }
#define CU2CL_EXTEND_WRAPPED(name, T, U) \
  static CU2CL_OVERLOAD T name(T a, uint length) { return cu_ptx_bfe(a, 0, length & 31); }
CU2CL_FOR_WORDS(cu_ptx_popc, CU2CL_COUNT_ONES)
CU2CL_FOR_WORDS(cu_ptx_clz, CU2CL_COUNT_ZEROS)
CU2CL_FOR_WORDS(cu_ptx_bfind, CU2CL_FIND_BIT)
CU2CL_FOR_WORDS(cu_ptx_bfind_shift, CU2CL_FIND_SHIFT)
CU2CL_FOR_WORDS(cu_ptx_bfe, CU2CL_EXTRACT)
CU2CL_FOR_WORDS(cu_ptx_bfi, CU2CL_INSERT)
CU2CL_FOR_WORDS(cu_ptx_szext_clamp, CU2CL_EXTEND_CLAMPED)
CU2CL_FOR_WORDS(cu_ptx_szext_wrap, CU2CL_EXTEND_WRAPPED)

static uint cu_ptx_bmsk_clamp(uint start, uint length) { return cu_ptx_shl(~cu_ptx_shl(~0u, length), start); }
static uint cu_ptx_bmsk_wrap(uint start, uint length) { return cu_ptx_bmsk_clamp(start & 31, length & 31); }

// Bit `4a + 2b + c` of the table is the result for those bits.
static uint cu_ptx_lop3(uint a, uint b, uint c, uint table) {
  uint r = 0;
#pragma unroll
  for (int i = 0; i < 8; i++) r |= table >> i & 1 ? (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c) : 0;
  return r;
}

// The top bit of each selector asks for the byte's sign in place of the byte.
static uint cu_ptx_prmt(uint low, uint high, uint selector) {
  const uint bytes = cu_byte_perm(low, high, selector);
  const uint asked =
      (selector << 4 & 0x80) | (selector << 8 & 0x8000) | (selector << 12 & 0x800000) | (selector << 16 & 0x80000000);
  return (bytes & ~((asked >> 7) * 255)) | ((bytes & asked) >> 7) * 255;
}
static uint cu_ptx_prmt_selector(ulong selectors, uint choice) { return selectors >> 16 * (choice & 3) & 0xffff; }

// The video instructions, on numbers of 33 bits.
static long cu_ptx_vadd(long a, long b) { return a + b; }
static long cu_ptx_vsub(long a, long b) { return a - b; }
static long cu_ptx_vavrg(long a, long b) { return (a + b + (a + b >= 0)) >> 1; }
static long cu_ptx_vshl(long a, long count) { return (long)((ulong)a << count << 30) >> 30; }
static long cu_ptx_vshr(long a, long count) { return a >> count; }

static uint cu_ptx_vmad(long a, long b, uint c, bool negates, bool subtracts, bool adds_one, bool is_signed, int shift,
                        bool saturates) {
  // The hardware takes all that is 32 bits wide as signed, whatever type the instruction gives it.
  const long product = (long)(int)a * (int)b;
  const long addend = (int)c;
  const long sum = (negates ? -product : product) + (subtracts ? -addend : addend) + adds_one;
  const long shifted = is_signed ? sum >> shift : (long)((ulong)sum >> shift);
  if (!saturates) return shifted;
  return is_signed ? clamp(shifted, (long)INT_MIN, (long)INT_MAX) : clamp(shifted, 0L, (long)UINT_MAX);
}

// Registers of 128 bits, and the vectors that are loaded and stored as one.
static cu_bytes16 cu_ptx_join(ulong high, ulong low) { return as_uint4((ulong2)(low, high)); }
static ulong cu_ptx_low(cu_bytes16 a) { return as_ulong(a.lo); }
static ulong cu_ptx_high(cu_bytes16 a) { return as_ulong(a.hi); }

// The lane that a shuffle reads, or -1 if that is out of range. `limits` holds the mask of the segment above the last
// lane in it.
static int cu_ptx_shfl_limit(uint lane, uint limits) {
  return (lane & limits >> 8 & 31) | (limits & ~(limits >> 8) & 31);
}
static int cu_ptx_shfl_within(uint lane, uint limits, int source) {
  return source <= cu_ptx_shfl_limit(lane, limits) ? source : -1;
}
static int cu_ptx_shfl_up(uint lane, uint delta, uint limits) {
  const int source = (int)lane - (int)(delta & 31);
  return source >= cu_ptx_shfl_limit(lane, limits) ? source : -1;
}
static int cu_ptx_shfl_down(uint lane, uint delta, uint limits) {
  return cu_ptx_shfl_within(lane, limits, lane + (delta & 31));
}
static int cu_ptx_shfl_bfly(uint lane, uint bits, uint limits) {
  return cu_ptx_shfl_within(lane, limits, lane ^ (bits & 31));
}
static int cu_ptx_shfl_idx(uint lane, uint index, uint limits) {
  return cu_ptx_shfl_within(lane, limits, (lane & limits >> 8 & 31) | (index & ~(limits >> 8) & 31));
}

static uint cu_ptx_lanemask_eq(uint lane) { return 1u << lane; }
static uint cu_ptx_lanemask_lt(uint lane) { return (1u << lane) - 1; }
static uint cu_ptx_lanemask_le(uint lane) { return (2u << lane) - 1; }
static uint cu_ptx_lanemask_gt(uint lane) { return ~cu_ptx_lanemask_le(lane); }
static uint cu_ptx_lanemask_ge(uint lane) { return ~cu_ptx_lanemask_lt(lane); }

// Only NVIDIA's counts nanoseconds.
#ifdef CU2CL_NVIDIA
static long cu_ptx_global_timer(void) {
  long time;
  __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(time) : : "memory");
  return time;
}
#else
#define cu_ptx_global_timer cu_clock64
#endif

// A shared address is the low 32 bits of a pointer. Where pointers have more, as on a CPU, they are those of the
// nearest match to some other place in the block's shared memory.
static CU2CL_ON_SHARED local uchar* cu_shared_at(local const volatile uchar* near, uint address) {
#if defined(CU2CL_NVIDIA) || defined(__AMDGCN__)
  return (local uchar*)(size_t)address;
#else
  return (local uchar*)((size_t)near + (int)(address - (uint)(size_t)near));
#endif
}
static ulong cu_ptx_untagged(ulong address) { return address & ~CU2CL_TAG_MASK; }
static ulong cu_ptx_from_local(ulong address) { return address | CU2CL_PRIVATE_TAG; }

// The generic address that NVIDIA's instructions take. Only a shared pointer's own bits are not that.
static CU2CL_OVERLOAD ulong cu_ptx_generic(global const volatile void* p) { return (ulong)p; }
static CU2CL_OVERLOAD ulong cu_ptx_generic(private const volatile void* p) { return (ulong)p; }
static CU2CL_OVERLOAD ulong cu_ptx_generic(local const volatile void* p) {
  ulong address = (ulong)p;
  CU2CL_SINCE_0(__asm__("cvta.shared.u64 %0, %0;" : "+l"(address)), );
  return address;
}
static CU2CL_OVERLOAD ulong cu_ptx_generic(ulong address) {
  return cu_is_shared(address) ? cu_ptx_generic(cu_as_shared(address)) : cu_ptx_untagged(address);
}
