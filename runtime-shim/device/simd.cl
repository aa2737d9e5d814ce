// SIMD in a word: each function works on the two halves or the four bytes of its operands.

// `lanes` is an expression of `a` and `b`, the operands as vectors of type V. A true comparison of vectors is all ones.
#define CU2CL_SIMD_UNARY(name, V, lanes) \
  static uint name(uint x) {             \
    const V a = as_##V(x);               \
    return as_uint(lanes);               \
  }
#define CU2CL_SIMD_BINARY(name, V, lanes) \
  static uint name(uint x, uint y) {      \
    const V a = as_##V(x);                \
    const V b = as_##V(y);                \
    return as_uint(lanes);                \
  }

static uint cu_sum2(uint a) { return (a & 0xffff) + (a >> 16); }
static uint cu_sum4(uint a) { return cu_sum2((a & 0x00ff00ff) + (a >> 8 & 0x00ff00ff)); }

CU2CL_SIMD_UNARY(cu_vabs2, short2, max(a, as_short2(-as_ushort2(a))))
CU2CL_SIMD_UNARY(cu_vabsss2, short2, max(a, sub_sat((short2)0, a)))
CU2CL_SIMD_UNARY(cu_vneg2, ushort2, -a)
CU2CL_SIMD_UNARY(cu_vnegss2, short2, sub_sat((short2)0, a))
CU2CL_SIMD_BINARY(cu_vadd2, ushort2, a + b)
CU2CL_SIMD_BINARY(cu_vaddss2, short2, add_sat(a, b))
CU2CL_SIMD_BINARY(cu_vaddus2, ushort2, add_sat(a, b))
CU2CL_SIMD_BINARY(cu_vsub2, ushort2, a - b)
CU2CL_SIMD_BINARY(cu_vsubss2, short2, sub_sat(a, b))
CU2CL_SIMD_BINARY(cu_vsubus2, ushort2, sub_sat(a, b))
CU2CL_SIMD_BINARY(cu_vabsdiffs2, short2, as_ushort2(max(a, b)) - as_ushort2(min(a, b)))
CU2CL_SIMD_BINARY(cu_vabsdiffu2, ushort2, max(a, b) - min(a, b))
CU2CL_SIMD_BINARY(cu_vavgs2, short2, hadd(a, b) < (short2)0 ? hadd(a, b) : rhadd(a, b))
CU2CL_SIMD_BINARY(cu_vavgu2, ushort2, rhadd(a, b))
CU2CL_SIMD_BINARY(cu_vhaddu2, ushort2, hadd(a, b))
CU2CL_SIMD_BINARY(cu_vmaxs2, short2, max(a, b))
CU2CL_SIMD_BINARY(cu_vmaxu2, ushort2, max(a, b))
CU2CL_SIMD_BINARY(cu_vmins2, short2, min(a, b))
CU2CL_SIMD_BINARY(cu_vminu2, ushort2, min(a, b))
CU2CL_SIMD_BINARY(cu_vcmpeq2, ushort2, a == b)
CU2CL_SIMD_BINARY(cu_vcmpne2, ushort2, a != b)
CU2CL_SIMD_BINARY(cu_vcmpges2, short2, a >= b)
CU2CL_SIMD_BINARY(cu_vcmpgeu2, ushort2, a >= b)
CU2CL_SIMD_BINARY(cu_vcmpgts2, short2, a > b)
CU2CL_SIMD_BINARY(cu_vcmpgtu2, ushort2, a > b)
CU2CL_SIMD_BINARY(cu_vcmples2, short2, a <= b)
CU2CL_SIMD_BINARY(cu_vcmpleu2, ushort2, a <= b)
CU2CL_SIMD_BINARY(cu_vcmplts2, short2, a < b)
CU2CL_SIMD_BINARY(cu_vcmpltu2, ushort2, a < b)
static uint cu_vsads2(uint a, uint b) { return cu_sum2(cu_vabsdiffs2(a, b)); }
static uint cu_vsadu2(uint a, uint b) { return cu_sum2(cu_vabsdiffu2(a, b)); }

// GPUs have no arithmetic on bytes, and would take a vector of them apart. So these work on the whole word, and treat
// each byte's top bit separately to keep carries from crossing.
#define CU2CL_TOPS 0x80808080u

/// All ones in each byte whose top bit is set.
static uint cu_spread4(uint a) { return ((a & CU2CL_TOPS) >> 7) * 0xff; }
static uint cu_choose4(uint mask, uint a, uint b) { return (a & mask) | (b & ~mask); }
/// The limit of a signed byte on the side of each byte's sign.
static uint cu_limit4(uint a) { return ~CU2CL_TOPS + ((a & CU2CL_TOPS) >> 7); }

static uint cu_vadd4(uint a, uint b) { return ((a & ~CU2CL_TOPS) + (b & ~CU2CL_TOPS)) ^ ((a ^ b) & CU2CL_TOPS); }
static uint cu_vsub4(uint a, uint b) { return ((a | CU2CL_TOPS) - (b & ~CU2CL_TOPS)) ^ (~(a ^ b) & CU2CL_TOPS); }
static uint cu_vhaddu4(uint a, uint b) { return (a & b) + ((a ^ b) >> 1 & ~CU2CL_TOPS); }
static uint cu_vavgu4(uint a, uint b) { return (a | b) - ((a ^ b) >> 1 & ~CU2CL_TOPS); }
CU2CL_SIMD_BINARY(cu_vavgs4, char4, hadd(a, b) < (char4)0 ? hadd(a, b) : rhadd(a, b))

static uint cu_vcmpne4(uint a, uint b) { return cu_spread4((((a ^ b) & ~CU2CL_TOPS) + ~CU2CL_TOPS) | (a ^ b)); }
static uint cu_vcmpeq4(uint a, uint b) { return ~cu_vcmpne4(a, b); }
static uint cu_vcmpgtu4(uint a, uint b) { return cu_spread4(cu_vhaddu4(a, ~b)); }
static uint cu_vcmpltu4(uint a, uint b) { return cu_vcmpgtu4(b, a); }
static uint cu_vcmpleu4(uint a, uint b) { return ~cu_vcmpgtu4(a, b); }
static uint cu_vcmpgeu4(uint a, uint b) { return ~cu_vcmpgtu4(b, a); }
static uint cu_vcmpgts4(uint a, uint b) { return cu_vcmpgtu4(a ^ CU2CL_TOPS, b ^ CU2CL_TOPS); }
static uint cu_vcmplts4(uint a, uint b) { return cu_vcmpgts4(b, a); }
static uint cu_vcmples4(uint a, uint b) { return ~cu_vcmpgts4(a, b); }
static uint cu_vcmpges4(uint a, uint b) { return ~cu_vcmpgts4(b, a); }

static uint cu_vaddss4(uint a, uint b) {
  const uint sum = cu_vadd4(a, b);
  return cu_choose4(cu_spread4(~(a ^ b) & (a ^ sum)), cu_limit4(a), sum);
}
static uint cu_vsubss4(uint a, uint b) {
  const uint difference = cu_vsub4(a, b);
  return cu_choose4(cu_spread4((a ^ b) & (a ^ difference)), cu_limit4(a), difference);
}
static uint cu_vaddus4(uint a, uint b) { return cu_vadd4(a, b) | cu_spread4(cu_vhaddu4(a, b)); }
static uint cu_vsubus4(uint a, uint b) { return cu_vsub4(a, b) & cu_vcmpgtu4(a, b); }

static uint cu_vmaxs4(uint a, uint b) { return cu_choose4(cu_vcmpgts4(a, b), a, b); }
static uint cu_vmaxu4(uint a, uint b) { return cu_choose4(cu_vcmpgtu4(a, b), a, b); }
static uint cu_vmins4(uint a, uint b) { return cu_choose4(cu_vcmpgts4(a, b), b, a); }
static uint cu_vminu4(uint a, uint b) { return cu_choose4(cu_vcmpgtu4(a, b), b, a); }
static uint cu_vneg4(uint a) { return cu_vsub4(0, a); }
static uint cu_vnegss4(uint a) { return cu_vsubss4(0, a); }
static uint cu_vabs4(uint a) { return cu_choose4(cu_spread4(a), cu_vneg4(a), a); }
static uint cu_vabsss4(uint a) { return cu_choose4(cu_spread4(a), cu_vnegss4(a), a); }
static uint cu_vabsdiffs4(uint a, uint b) { return cu_vsub4(cu_vmaxs4(a, b), cu_vmins4(a, b)); }
static uint cu_vabsdiffu4(uint a, uint b) { return cu_vmaxu4(a, b) - cu_vminu4(a, b); }
static uint cu_vsads4(uint a, uint b) { return cu_sum4(cu_vabsdiffs4(a, b)); }
static uint cu_vsadu4(uint a, uint b) { return cu_sum4(cu_vabsdiffu4(a, b)); }
