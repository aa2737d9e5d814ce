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

CU2CL_SIMD_UNARY(cu_vabs4, char4, max(a, as_char4(-as_uchar4(a))))
CU2CL_SIMD_UNARY(cu_vabsss4, char4, max(a, sub_sat((char4)0, a)))
CU2CL_SIMD_UNARY(cu_vneg4, uchar4, -a)
CU2CL_SIMD_UNARY(cu_vnegss4, char4, sub_sat((char4)0, a))
CU2CL_SIMD_BINARY(cu_vadd4, uchar4, a + b)
CU2CL_SIMD_BINARY(cu_vaddss4, char4, add_sat(a, b))
CU2CL_SIMD_BINARY(cu_vaddus4, uchar4, add_sat(a, b))
CU2CL_SIMD_BINARY(cu_vsub4, uchar4, a - b)
CU2CL_SIMD_BINARY(cu_vsubss4, char4, sub_sat(a, b))
CU2CL_SIMD_BINARY(cu_vsubus4, uchar4, sub_sat(a, b))
CU2CL_SIMD_BINARY(cu_vabsdiffs4, char4, as_uchar4(max(a, b)) - as_uchar4(min(a, b)))
CU2CL_SIMD_BINARY(cu_vabsdiffu4, uchar4, max(a, b) - min(a, b))
CU2CL_SIMD_BINARY(cu_vavgs4, char4, hadd(a, b) < (char4)0 ? hadd(a, b) : rhadd(a, b))
CU2CL_SIMD_BINARY(cu_vavgu4, uchar4, rhadd(a, b))
CU2CL_SIMD_BINARY(cu_vhaddu4, uchar4, hadd(a, b))
CU2CL_SIMD_BINARY(cu_vmaxs4, char4, max(a, b))
CU2CL_SIMD_BINARY(cu_vmaxu4, uchar4, max(a, b))
CU2CL_SIMD_BINARY(cu_vmins4, char4, min(a, b))
CU2CL_SIMD_BINARY(cu_vminu4, uchar4, min(a, b))
CU2CL_SIMD_BINARY(cu_vcmpeq4, uchar4, a == b)
CU2CL_SIMD_BINARY(cu_vcmpne4, uchar4, a != b)
CU2CL_SIMD_BINARY(cu_vcmpges4, char4, a >= b)
CU2CL_SIMD_BINARY(cu_vcmpgeu4, uchar4, a >= b)
CU2CL_SIMD_BINARY(cu_vcmpgts4, char4, a > b)
CU2CL_SIMD_BINARY(cu_vcmpgtu4, uchar4, a > b)
CU2CL_SIMD_BINARY(cu_vcmples4, char4, a <= b)
CU2CL_SIMD_BINARY(cu_vcmpleu4, uchar4, a <= b)
CU2CL_SIMD_BINARY(cu_vcmplts4, char4, a < b)
CU2CL_SIMD_BINARY(cu_vcmpltu4, uchar4, a < b)
static uint cu_vsads4(uint a, uint b) { return cu_sum4(cu_vabsdiffs4(a, b)); }
static uint cu_vsadu4(uint a, uint b) { return cu_sum4(cu_vabsdiffu4(a, b)); }
