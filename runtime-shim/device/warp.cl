// Warp operations on hardware that has them. Elsewhere a kernel that uses them takes the scheduled form.

// Which lane a shuffle reads. A warp is cut into segments of `width` lanes, and a lane that would leave its segment
// reads itself. Only `xor` may reach into an earlier segment.
static uint cu_source_of_shfl(uint lane, uint index, uint width) { return (lane & -width) | (index & (width - 1)); }
static uint cu_source_of_shfl_up(uint lane, uint delta, uint width) {
  return (lane & (width - 1)) >= (delta & 31) ? lane - (delta & 31) : lane;
}
static uint cu_source_of_shfl_down(uint lane, uint delta, uint width) {
  return (lane & (width - 1)) + (delta & 31) < width ? lane + (delta & 31) : lane;
}
static uint cu_source_of_shfl_xor(uint lane, uint bits, uint width) {
  const uint source = lane ^ (bits & 31);
  return source <= (lane | (width - 1)) ? source : lane;
}

static uint cu_lowest_lane(uint lanes) { return 31 - clz(lanes & -lanes); }

#if defined(CU2CL_NVIDIA)

#define CU2CL_SHUFFLE(name, mode, limit, source)                                          \
  static uint name(uint mask, uint value, uint lane, uint width) {                        \
    uint r;                                                                               \
    __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                         \
                     : "=r"(r)                                                            \
                     : "r"(value), "r"(lane), "r"((32 - width) << 8 | limit), "r"(mask)); \
    return r;                                                                             \
  }

static uint cu_activemask(void) {
  uint lanes;
  __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
}

static void cu_syncwarp(uint mask) { __asm__ volatile("bar.warp.sync %0;" : : "r"(mask) : "memory"); }

static uint cu_ballot(uint mask, int predicate) {
  uint lanes;
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(lanes)
                   : "r"(predicate), "r"(mask));
  return lanes & mask;  // Lanes that vote beside these with another mask may have been counted.
}

#elif defined(CU2CL_AMD)

// A wave of 64 lanes is two warps. Its lanes run in step, so nothing has to wait.
static uint cu_lane_of_wave(void) {
  const uint lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
#if CU2CL_AMD_HAS(wavefrontsize)
  return lane & (__builtin_amdgcn_wavefrontsize() - 1);
#else
  return lane & 63;
#endif
}

static uint cu_from_lane(uint value, uint lane) {
  return __builtin_amdgcn_ds_bpermute(4 * ((cu_lane_of_wave() & 32) | lane), value);
}

// DPP moves values between near lanes as part of an ordinary instruction. A swizzle at least needs no address.
#if CU2CL_AMD_HAS(mov_dpp)
#define CU2CL_DPP(value, control) ((uint)__builtin_amdgcn_mov_dpp((int)(value), control, 15, 15, true))
#define CU2CL_SWIZZLE_XOR(value, bits) ((uint)__builtin_amdgcn_ds_swizzle(value, (bits) << 10 | 31))
#endif

// From lane `index` of the four that this one is among.
static CU2CL_INLINE uint cu_from_quad(uint value, uint index) {
#ifdef CU2CL_DPP
  return index == 0   ? CU2CL_DPP(value, 0x00)
         : index == 1 ? CU2CL_DPP(value, 0x55)
         : index == 2 ? CU2CL_DPP(value, 0xaa)
                      : CU2CL_DPP(value, 0xff);
#else
  return cu_from_lane(value, (cu_lane_of_wave() & 28) | index);
#endif
}

static CU2CL_INLINE uint cu_shfl_xor(uint mask, uint value, uint bits, uint width) {
#ifdef CU2CL_DPP
  switch (__builtin_constant_p(bits) && __builtin_constant_p(width) && bits < width ? bits : 0) {
  case 1: return CU2CL_DPP(value, 0xb1);
  case 2: return CU2CL_DPP(value, 0x4e);
#if CU2CL_AMD_HAS(permlanex16)
  case 4: return CU2CL_DPP(value, 0x164);
  case 8: return CU2CL_DPP(value, 0x168);
  case 16: return __builtin_amdgcn_permlanex16(value, value, 0x76543210, 0xfedcba98, false, false);
#else
  case 4: return CU2CL_SWIZZLE_XOR(value, 4);
  case 8: return CU2CL_DPP(value, 0x128);
  case 16: return CU2CL_SWIZZLE_XOR(value, 16);
#endif
  }
#endif
  return cu_from_lane(value, cu_source_of_shfl_xor(cu_lane_of_wave() & 31, bits, width));
}

#define CU2CL_NOT_EQUAL 33  // LLVM's number for the comparison.
static uint cu_ballot(uint mask, int predicate) {
  return (uint)(__builtin_amdgcn_uicmp(predicate, 0, CU2CL_NOT_EQUAL) >> (cu_lane_of_wave() & 32)) & mask;
}

static void cu_syncwarp(uint mask) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#elif defined(CU2CL_SUB_GROUPS)

// OpenCL C 1.2 need not declare what the driver has.
CU2CL_OVERLOAD uint get_sub_group_local_id(void);
CU2CL_OVERLOAD CU2CL_CONVERGENT uint sub_group_shuffle(uint value, uint lane);
CU2CL_OVERLOAD CU2CL_CONVERGENT uint4 sub_group_ballot(int predicate);
CU2CL_OVERLOAD CU2CL_CONVERGENT void sub_group_barrier(cl_mem_fence_flags flags);

// CU2CL_SUB_GROUPS is the most lanes that one has.
static uint cu_lane_of_wave(void) { return get_sub_group_local_id() % CU2CL_SUB_GROUPS; }
static uint cu_from_lane(uint value, uint lane) { return sub_group_shuffle(value, (cu_lane_of_wave() & 32) | lane); }
static uint cu_from_quad(uint value, uint index) { return cu_from_lane(value, (cu_lane_of_wave() & 28) | index); }

static uint cu_ballot(uint mask, int predicate) {
  const uint4 lanes = sub_group_ballot(predicate != 0);
  return (cu_lane_of_wave() < 32 ? lanes.x : lanes.y) & mask;
}

static void cu_syncwarp(uint mask) { sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

#endif

#ifdef CU2CL_WAVES

#define CU2CL_SHUFFLE(name, mode, limit, source)                             \
  static uint name(uint mask, uint value, uint lane, uint width) {           \
    return cu_from_lane(value, source(cu_lane_of_wave() & 31, lane, width)); \
  }

static uint cu_activemask(void) { return cu_ballot(~0u, 1); }

// Where lanes that race must meet, only the compiler needs telling.
static void cu_converge(void) { cu_syncwarp(~0u); }
static void cu_spin(uint rounds, bool onlyWaits) { cu_converge(); }

#endif

#if defined(CU2CL_NVIDIA) || defined(CU2CL_WAVES)

CU2CL_SHUFFLE(cu_shfl, "idx", 31, cu_source_of_shfl)
CU2CL_SHUFFLE(cu_shfl_up, "up", 0, cu_source_of_shfl_up)
CU2CL_SHUFFLE(cu_shfl_down, "down", 31, cu_source_of_shfl_down)
#ifndef CU2CL_AMD
CU2CL_SHUFFLE(cu_shfl_xor, "bfly", 31, cu_source_of_shfl_xor)
#endif

static uint cu_match_any(uint mask, ulong bits) {
  uint peers = 0;
#if CU2CL_PTX >= 70
  __asm__ volatile("match.any.sync.b64 %0, %1, %2;" : "=r"(peers) : "l"(bits), "r"(mask));
#else
  for (uint lane = 0; lane < 32; ++lane)
    peers |= (uint)(upsample(cu_shfl(mask, bits >> 32, lane, 32), cu_shfl(mask, bits, lane, 32)) == bits) << lane;
  peers &= cu_ballot(mask, 1);
#endif
  return peers;
}

#if CU2CL_PTX >= 80
#define CU2CL_REDUCTION(name, T, operation, combined)                               \
  static T name(uint mask, T a) {                                                   \
    __asm__ volatile("redux.sync." operation " %0, %0, %1;" : "+r"(a) : "r"(mask)); \
    return a;                                                                       \
  }
#else
#define CU2CL_REDUCTION(name, T, operation, combined)            \
  static T name(uint mask, T value) {                            \
    const uint lanes = cu_ballot(mask, 1);                       \
    if (lanes == ~0u) {                                          \
      T a = value;                                               \
      _Pragma("unroll") for (uint bit = 1; bit < 32; bit *= 2) { \
        const T b = cu_shfl_xor(mask, a, bit, 32);               \
        a = combined;                                            \
      }                                                          \
      return a;                                                  \
    }                                                            \
    T a = cu_shfl(mask, value, cu_lowest_lane(lanes), 32);       \
    for (uint lane = 1; lane < 32; ++lane) {                     \
      const T b = cu_shfl(mask, value, lane, 32);                \
      a = (lanes & (lanes - 1)) >> lane & 1 ? (T)(combined) : a; \
    }                                                            \
    return a;                                                    \
  }
#endif
CU2CL_REDUCTION(cu_reduce_add, uint, "add.u32", a + b)
CU2CL_REDUCTION(cu_reduce_min, int, "min.s32", min(a, b))
CU2CL_REDUCTION(cu_reduce_max, int, "max.s32", max(a, b))
CU2CL_REDUCTION(cu_reduce_umin, uint, "min.u32", min(a, b))
CU2CL_REDUCTION(cu_reduce_umax, uint, "max.u32", max(a, b))
CU2CL_REDUCTION(cu_reduce_and, uint, "and.b32", a& b)
CU2CL_REDUCTION(cu_reduce_or, uint, "or.b32", a | b)
CU2CL_REDUCTION(cu_reduce_xor, uint, "xor.b32", a ^ b)

#endif
