// Integer intrinsics.

// OpenCL's abs has an unsigned result.
static CU2CL_OVERLOAD int cu_abs(int a) { return as_int(abs(a)); }
static CU2CL_OVERLOAD long cu_abs(long a) { return as_long(abs(a)); }

static uint cu_reverse_bits(uint a) {
  a = (a & 0x55555555) << 1 | (a >> 1 & 0x55555555);
  a = (a & 0x33333333) << 2 | (a >> 2 & 0x33333333);
  a = (a & 0x0f0f0f0f) << 4 | (a >> 4 & 0x0f0f0f0f);
  return as_uint(as_uchar4(a).wzyx);
}
CU2CL_UNARY(cu_brev, uint, uint, 30, "brev.b32", cu_reverse_bits(a))
static ulong cu_brevll(ulong a) { return upsample(cu_brev(a), cu_brev(a >> 32)); }

static int cu_ffs(uint a) { return 32 - clz(a & -a); }
static int cu_ffsll(ulong a) { return 64 - clz(a & -a); }

// The position of the `offset`th set bit, counted from bit `base` upwards or, if `offset` is negative, downwards.
static uint cu_fns(uint mask, uint base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  uint wanted = abs(offset);
  for (uint bit = base; bit < 32; bit += offset > 0 ? 1 : -1) {
    wanted -= mask >> bit & 1;
    if (wanted == 0) return bit;
  }
  return ~0u;
}

// OpenCL's mul24 is undefined for operands that do not fit in 24 bits, where CUDA ignores the top byte.
static uint cu_extend24(int a) { return (int)((uint)a << 8) >> 8; }
CU2CL_BINARY(cu_mul24, int, int, 30, "mul24.lo.s32", cu_extend24(a) * cu_extend24(b))
CU2CL_BINARY(cu_umul24, uint, uint, 30, "mul24.lo.u32", (a & 0xffffff) * (b & 0xffffff))

static uint cu_difference(int a, int b) { return (uint)max(a, b) - (uint)min(a, b); }
CU2CL_TERNARY(cu_sad, uint, int, 30, "sad.s32", cu_difference(a, b) + c)
CU2CL_TERNARY(cu_usad, uint, uint, 30, "sad.u32", max(a, b) - min(a, b) + c)

static uint cu_pick_bytes(ulong bytes, uint selector) {
  uint r = 0;
  for (int i = 0; i < 4; i++) r |= (uint)(uchar)(bytes >> 8 * (selector >> 4 * i & 7)) << 8 * i;
  return r;
}
CU2CL_TERNARY(cu_permute, uint, uint, 30, "prmt.b32", cu_pick_bytes(upsample(b, a), c))
static uint cu_byte_perm(uint low, uint high, uint selector) { return cu_permute(low, high, selector & 0x7777); }

CU2CL_TERNARY(cu_funnelshift_l, uint, uint, 53, "shf.l.wrap.b32", upsample(b, a) << (c & 31) >> 32)
CU2CL_TERNARY(cu_funnelshift_lc, uint, uint, 53, "shf.l.clamp.b32", upsample(b, a) << min(c, 32u) >> 32)
CU2CL_TERNARY(cu_funnelshift_r, uint, uint, 53, "shf.r.wrap.b32", upsample(b, a) >> (c & 31))
CU2CL_TERNARY(cu_funnelshift_rc, uint, uint, 53, "shf.r.clamp.b32", upsample(b, a) >> min(c, 32u))

// Dot products of packed integers. They use no vectors, which would keep a loop over lanes from becoming one.
static CU2CL_INLINE uint cu_packed(uint word, uint index, uint bits, bool isSigned) {
  const uint atTop = word << (32 - bits - index * bits);
  return isSigned ? (uint)((int)atTop >> (32 - bits)) : atTop >> (32 - bits);
}

// The elements of `a`, of `bits` each, times the bytes of `b`. The sum is unsigned so that it may wrap.
static CU2CL_INLINE uint cu_dot(uint a, uint bits, bool aIsSigned, uint b, bool bIsSigned) {
  uint sum = 0;
#pragma unroll
  for (uint i = 0; i < 32 / bits; i++) sum += cu_packed(a, i, bits, aIsSigned) * cu_packed(b, i, 8, bIsSigned);
  return sum;
}

#if CU2CL_AMD_HAS(sudot4)
#define CU2CL_SIGNED_DOT4 __builtin_amdgcn_sudot4(true, a, true, b, c, false)
#elif CU2CL_AMD_HAS(sdot4)
#define CU2CL_SIGNED_DOT4 __builtin_amdgcn_sdot4(a, b, c, false)
#elif defined(CU2CL_PACKED_DOTS)
// The runtime defines that for a GPU with cl_khr_integer_dot_product.
CU2CL_OVERLOAD int dot_4x8packed_ss_int(uint a, uint b);
#define CU2CL_SIGNED_DOT4 dot_4x8packed_ss_int(a, b) + (uint)c
#else
#define CU2CL_SIGNED_DOT4 cu_dot(a, 8, true, b, true) + c
#endif
#if CU2CL_AMD_HAS(udot4)
#define CU2CL_UNSIGNED_DOT4 __builtin_amdgcn_udot4(a, b, c, false)
#elif defined(CU2CL_PACKED_DOTS)
CU2CL_OVERLOAD uint dot_4x8packed_uu_uint(uint a, uint b);
#define CU2CL_UNSIGNED_DOT4 dot_4x8packed_uu_uint(a, b) + c
#else
#define CU2CL_UNSIGNED_DOT4 cu_dot(a, 8, false, b, false) + c
#endif
CU2CL_TERNARY(cu_dp4a, int, int, 61, "dp4a.s32.s32", CU2CL_SIGNED_DOT4)
CU2CL_TERNARY(cu_udp4a, uint, uint, 61, "dp4a.u32.u32", CU2CL_UNSIGNED_DOT4)
CU2CL_TERNARY(cu_dp2a_lo, int, int, 61, "dp2a.lo.s32.s32", cu_dot(a, 16, true, b, true) + c)
CU2CL_TERNARY(cu_dp2a_hi, int, int, 61, "dp2a.hi.s32.s32", cu_dot(a, 16, true, b >> 16, true) + c)
CU2CL_TERNARY(cu_udp2a_lo, uint, uint, 61, "dp2a.lo.u32.u32", cu_dot(a, 16, false, b, false) + c)
CU2CL_TERNARY(cu_udp2a_hi, uint, uint, 61, "dp2a.hi.u32.u32", cu_dot(a, 16, false, b >> 16, false) + c)
