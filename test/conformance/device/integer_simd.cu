// SIMD in a word, DPX, the rarer integer intrinsics, and min, max and abs on every pair of types.
#include "table.h"

__device__ long long told(long long result, const bool* flags) { return 4 * result + 2 * flags[0] + flags[1]; }
#define TELL32(f)                       \
  [&] {                                 \
    bool flags[2] = {};                 \
    return told(f(a, b, flags), flags); \
  }()
#define TELL16(f)                                  \
  [&] {                                            \
    bool flags[2] = {};                            \
    return told(f(a, b, flags, flags + 1), flags); \
  }()

// clang-format off
#define LANES(X, f, t) X(__vi##f##3_##t(a, b, c)) X(__viadd##f##_##t(a, b, c))
#define RELU(X, f, t) X(__vi##f##_##t##_relu(a, b)) X(__vi##f##3_##t##_relu(a, b, c)) X(__viadd##f##_##t##_relu(a, b, c))
#define FUSED(X, f) \
  LANES(X, f, s32) LANES(X, f, u32) LANES(X, f, s16x2) LANES(X, f, u16x2) RELU(X, f, s32) RELU(X, f, s16x2) \
  X(TELL32(__vib##f##_s32)) X(TELL32(__vib##f##_u32)) X(TELL16(__vib##f##_s16x2)) X(TELL16(__vib##f##_u16x2))
#define DPX(X) FUSED(X, min) FUSED(X, max)
#define SIMD(X, n) \
  X(__vabs##n(a)) X(__vabsss##n(a)) X(__vneg##n(a)) X(__vnegss##n(a)) X(__vadd##n(a, b)) X(__vaddss##n(a, b)) \
  X(__vaddus##n(a, b)) X(__vsub##n(a, b)) X(__vsubss##n(a, b)) X(__vsubus##n(a, b)) X(__vabsdiffs##n(a, b)) \
  X(__vabsdiffu##n(a, b)) X(__vavgs##n(a, b)) X(__vavgu##n(a, b)) X(__vhaddu##n(a, b)) X(__vmaxs##n(a, b)) \
  X(__vmaxu##n(a, b)) X(__vmins##n(a, b)) X(__vminu##n(a, b)) X(__vsads##n(a, b)) X(__vsadu##n(a, b)) \
  X(__vcmpeq##n(a, b)) X(__vcmpne##n(a, b)) X(__vcmpges##n(a, b)) X(__vcmpgeu##n(a, b)) X(__vcmpgts##n(a, b)) \
  X(__vcmpgtu##n(a, b)) X(__vcmples##n(a, b)) X(__vcmpleu##n(a, b)) X(__vcmplts##n(a, b)) X(__vcmpltu##n(a, b)) \
  X(__vseteq##n(a, b)) X(__vsetne##n(a, b)) X(__vsetges##n(a, b)) X(__vsetgeu##n(a, b)) X(__vsetgts##n(a, b)) \
  X(__vsetgtu##n(a, b)) X(__vsetles##n(a, b)) X(__vsetleu##n(a, b)) X(__vsetlts##n(a, b)) X(__vsetltu##n(a, b))
#define HALVES(X) SIMD(X, 2)
#define BYTES(X) SIMD(X, 4)
#define WORDS(X) \
  X(__fns(a, b % 32, int(c % 15) - 7)) X(__byte_perm(a, b, c)) X(__sad(a, b, c)) X(__usad(a, b, c)) \
  X(__dp2a_lo(a, b, c)) X(__dp2a_hi(a, b, c)) X(__dp4a(make_uchar4(a, b, c, 200), make_uchar4(c, a, b, 255), c)) \
  X(__dp2a_lo(make_short2(a, b), make_char4(a, b, c, -1), 3)) \
  X(__dp2a_hi(make_ushort2(a, b), make_uchar4(a, b, c, 255), 3u)) X(__popc(a) - 40) \
  X(__popcll(a * 0x100000001ull) - 70) X(__clz(a) - 40) X(__clzll(a) - 70) X(__ffs(a) - 40) \
  X(__ffsll(a * 0x100000000ull) - 70) X(__brev(a)) X(__brevll(a * 0x10001ull)) X(__mul24(a, b)) X(__umul24(a, b)) \
  X(__mulhi(a, b)) X(__umulhi(a, b)) X(__mul64hi(a * -0x10001ll, b * 0x7001ll)) \
  X(__umul64hi(~0ull - a, b * 0x7001ull)) X(__hadd(int(a), int(b))) X(__uhadd(a, b)) X(__rhadd(a, b)) \
  X(__urhadd(a, b)) X(__funnelshift_l(a, b, c)) X(__funnelshift_lc(a, b, c)) X(__funnelshift_r(a, b, c)) \
  X(__funnelshift_rc(a, b, c)) X(abs(int(a) / 2) - INT_MAX) X(labs(int(a)) - LONG_MAX) X(llabs(int(a)) - LLONG_MAX) \
  X(abs(long(int(a))) - 5) X(std::abs(short(a)) - 5) EXTREMES(X, min) EXTREMES(X, max)
#define EXTREMES(X, f) \
  X(f(int(a), int(b))) X(f(a, b)) X(f(int(a), b)) X(f(a, int(b))) X(f(short(a), short(b))) \
  X(f(long(int(a)), long(b))) X(f(long(int(a)), size_t(b))) X(f(size_t(a), size_t(b))) X(f(0ll - a, 0ll + b)) \
  X(f(0ull - a, 0ll - b)) X(u##f(a, b)) X(ll##f(int(a), b)) X(ull##f(int(a), b)) X(f(float(a), 1.5 * b)) \
  X(f(float(a), NAN)) X(f(double(NAN), 1.0 * a))
// clang-format on

EXACT_TABLE(halves, unsigned, HALVES)
EXACT_TABLE(bytes, unsigned, BYTES)
EXACT_TABLE(words, unsigned, WORDS)
EXACT_TABLE(dpx, unsigned, DPX)

int main() {
  const auto sets = operands<unsigned>({0, 1, 0xffffffff, 0x80000000, 0x80008000, 0x7fff7fff, 0x80807f7f, 0x01ff8100},
                                       64, [] { return unsigned(randomBits()); });
  halves(sets);
  bytes(sets);
  words(sets);
  dpx(sets);
}
