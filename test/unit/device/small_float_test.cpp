// The reference rounds by searching a table of every value of the format. It checks the device's and the host's forms.
#include <algorithm>
#include <random>

#include "cuda_fp8.h"
#include "exact.h"

namespace cu2cl::device::test {
namespace {

using Bits = std::uint16_t;
using Long = long double;
using small_float::Rounding;

class Format {
 public:
  /// `top` is the code after the largest finite one.
  Format(int fractionBits, int exponentBits, Bits top) : sign_(1 << (fractionBits + exponentBits)) {
    for (int bits = 0; bits <= top; ++bits) {
      const int field = bits >> fractionBits;
      const int significand = bits % (1 << fractionBits) + (field == 0 ? 0 : 1 << fractionBits);
      values_.push_back(
          std::ldexp(Long(significand), std::max(field, 1) + 1 - (1 << (exponentBits - 1)) - fractionBits));
    }
  }

  Long value(Bits bits) const {
    const std::size_t magnitude = bits % sign_;
    const Long x = magnitude + 1 < values_.size() ? values_[magnitude] : magnitude < values_.size() ? INFINITY : NAN;
    return bits & sign_ ? -x : x;
  }

  /// Rounds x + rest, where `rest` is too small to add.
  Bits round(Long x, Rounding mode = Rounding::Nearest, Long rest = 0) const {
    if (std::isnan(x)) return sign_ - 1;
    const Bits sign = std::signbit(x) ? sign_ : 0;
    const Long magnitude = std::fabs(x);
    if (std::isinf(x)) return sign | (values_.size() - 1);
    const int below = int(std::upper_bound(values_.begin(), values_.end() - 1, magnitude) - values_.begin()) - 1;
    if (mode != Rounding::Nearest)
      return sign | (below + (magnitude > values_[below] && mode == (sign ? Rounding::Down : Rounding::Up)));
    const Long excess = magnitude - (values_[below] + values_[below + 1]) / 2 + (sign ? -rest : rest);
    return sign | (below + (excess > 0 || (excess == 0 && below % 2 == 1)));
  }

  Bits saturate(Long x) const {
    const Long largest = values_[values_.size() - 2];
    return round(std::isnan(x) ? x : std::clamp(x, -largest, largest));
  }

  Bits fma(Bits a, Bits b, Bits c) const {
    const Long product = value(a) * value(b);
    const Long sum = product + value(c);
    const Long rest =
        std::fabs(product) > std::fabs(value(c)) ? value(c) - (sum - product) : product - (sum - value(c));
    return round(sum, Rounding::Nearest, rest);
  }

  Bits extreme(Bits a, Bits b, bool larger) const {
    if (std::isnan(value(a)) || std::isnan(value(b))) return round(std::isnan(value(a)) ? value(b) : value(a));
    return (std::pair(value(a), a < sign_) > std::pair(value(b), b < sign_)) == larger ? a : b;
  }

 private:
  Bits sign_;
  std::vector<Long> values_;
};

const Format kHalf(10, 5, 0x7c00);
const Format kBfloat16(7, 8, 0x7f80);
const Format kE5m2(2, 5, 0x7c);
const Format kE4m3(3, 4, 0x7f);

/// Floats on, just below and just above the values and ties of every format.
std::vector<Operands> floats() {
  std::vector<Operands> operands;
  std::mt19937 random(3);
  for (Word high = 0; high < 1 << 16; ++high) {
    const Word bits = high << 16 | (random() & 0xf000);
    operands.insert(operands.end(), {{high << 16}, {bits}, {bits + 1}, {std::uint32_t(bits - 1)}});
  }
  return operands;
}

std::vector<Operands> smallOperands() {
  std::vector<Operands> operands = triplesOf({0, 1, 0x3c00, 0x3c01, 0x3e00, 0x3f81, 0x3fc0, 0x7bff, 0x7c00, 0x7f7f,
                                              0x7f80, 0x7f81, 0x8000, 0x8001, 0xbc00, 0xfc00, 0xff80});
  std::mt19937 random(4);
  for (Word a = 0; a < 1 << 16; ++a) {
    operands.push_back({a, random() & 0xffff, random() & 0xffff});
    // Short products fall on ties, which a tiny addend then decides.
    operands.push_back({a, random() & 0xffc0, random() & 0x8003});
  }
  return operands;
}

TEST(SmallFloatOnDevice, FromFloat) {
  ExactChecks<float> checks;
  for (const auto& [suffix, mode] : {std::pair<std::string, Rounding>{"", Rounding::Nearest},
                                     {"_rz", Rounding::ToZero},
                                     {"_ru", Rounding::Up},
                                     {"_rd", Rounding::Down}}) {
    checks.add("cu_half_from_float" + suffix + "(a)", [mode](float a, auto...) { return kHalf.round(a, mode); });
    checks.add("cu_bfloat16_from_float" + suffix + "(a)",
               [mode](float a, auto...) { return kBfloat16.round(a, mode); });
  }
  checks.add("cu_half_pack(a, 1)", [](float a, auto...) { return unsigned(kHalf.round(a)) << 16 | 0x3c00; });
  checks.add("cu_e5m2_pack(0, a)", [](float a, auto...) { return kE5m2.saturate(a); });
  checks.add("cu_e4m3_pack(0, a)", [](float a, auto...) { return kE4m3.saturate(a); });
  checks.run("float", floats());
}

void checkArithmetic(const std::string& prefix, const Format& f) {
  ExactChecks<Bits> checks;
  checks.add(prefix + "to_float(a)", [&](Bits a, auto...) { return float(f.value(a)); });
  checks.add(prefix + "add(a, b)", [&](Bits a, Bits b, Bits) { return f.round(f.value(a) + f.value(b)); });
  checks.add(prefix + "sub(a, b)", [&](Bits a, Bits b, Bits) { return f.round(f.value(a) - f.value(b)); });
  checks.add(prefix + "mul(a, b)", [&](Bits a, Bits b, Bits) { return f.round(f.value(a) * f.value(b)); });
  checks.add(prefix + "min(a, b)", [&](Bits a, Bits b, Bits) { return f.extreme(a, b, false); });
  checks.add(prefix + "max(a, b)", [&](Bits a, Bits b, Bits) { return f.extreme(a, b, true); });
  checks.add(prefix + "fma(a, b, c)", [&](Bits a, Bits b, Bits c) { return f.fma(a, b, c); });
  checks.add(prefix + "pair_fma(upsample(a, b), upsample(b, c), upsample(c, a))",
             [&](Bits a, Bits b, Bits c) { return unsigned(f.fma(a, b, c)) << 16 | f.fma(b, c, a); });
  checks.run("ushort", smallOperands());
}

TEST(SmallFloatOnDevice, HalfArithmetic) { checkArithmetic("cu_half_", kHalf); }
TEST(SmallFloatOnDevice, Bfloat16Arithmetic) { checkArithmetic("cu_bfloat16_", kBfloat16); }

TEST(SmallFloatOnHost, FromFloat) {
  for (const Operands& set : floats()) {
    const auto x = fromWord<float>(set.a);
    SCOPED_TRACE(set.a);
    ASSERT_EQ(__float2half(x).__x, kHalf.round(x));
    ASSERT_EQ(__float2half_rz(x).__x, kHalf.round(x, Rounding::ToZero));
    ASSERT_EQ(__float2half_ru(x).__x, kHalf.round(x, Rounding::Up));
    ASSERT_EQ(__float2bfloat16(x).__x, kBfloat16.round(x));
    ASSERT_EQ(__float2bfloat16_rd(x).__x, kBfloat16.round(x, Rounding::Down));
    ASSERT_EQ(__nv_fp8_e4m3(x).__x, kE4m3.saturate(x));
    ASSERT_EQ(__nv_fp8_e5m2(x).__x, kE5m2.saturate(x));
    ASSERT_EQ(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E5M2), kE5m2.round(x));
    ASSERT_EQ(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E4M3) & 0x7f, kE4m3.round(x) & 0x7f);
  }
}

TEST(SmallFloatOnHost, RoundsWiderTypesOnce) {
  for (const Operands& set : floats()) {
    for (const double nudge : {1 + 0x1p-40, 1 - 0x1p-40}) {
      const double x = fromWord<float>(set.a) * nudge;
      ASSERT_EQ(__double2half(x).__x, kHalf.round(x)) << x;
      ASSERT_EQ(__double2bfloat16(x).__x, kBfloat16.round(x)) << x;
      if (!(std::fabs(x) < 0x1p63)) continue;
      const auto whole = static_cast<long long>(x);
      ASSERT_EQ(__ll2bfloat16_rn(whole).__x, kBfloat16.round(whole)) << whole;
      ASSERT_EQ(__ll2bfloat16_ru(whole).__x, kBfloat16.round(whole, Rounding::Up)) << whole;
    }
  }
}

template <class T, class Raw>
void checkHostArithmetic(const Format& f) {
  for (const Operands& set : smallOperands()) {
    const T a = Raw{Bits(set.a)}, b = Raw{Bits(set.b)}, c = Raw{Bits(set.c)};
    SCOPED_TRACE(set.a << 32 | set.b << 16 | set.c);
    ASSERT_TRUE(float(a) == f.value(set.a) || (std::isnan(float(a)) && std::isnan(f.value(set.a))));
    ASSERT_EQ((a - b).__x, f.round(f.value(set.a) - f.value(set.b)));
    ASSERT_EQ((a / b).__x, f.round(f.value(set.a) / f.value(set.b)));
    ASSERT_EQ(__hfma(a, b, c).__x, f.fma(set.a, set.b, set.c));
    ASSERT_EQ(__hmin(a, b).__x, f.extreme(set.a, set.b, false));
    ASSERT_EQ(__hmax(a, b).__x, f.extreme(set.a, set.b, true));
  }
}

TEST(SmallFloatOnHost, HalfArithmetic) { checkHostArithmetic<__half, __half_raw>(kHalf); }
TEST(SmallFloatOnHost, Bfloat16Arithmetic) { checkHostArithmetic<__nv_bfloat16, __nv_bfloat16_raw>(kBfloat16); }

TEST(SmallFloat, EveryE4m3IsAHalf) {
  const auto expected = [](Bits a, auto...) {
    return unsigned(a % 0x80 == 0x7f ? 0x7fff : kHalf.round(kE4m3.value(a)));
  };
  std::vector<Operands> operands;
  for (Bits a = 0; a < 256; ++a) {
    operands.push_back({a});
    EXPECT_EQ(__nv_cvt_fp8_to_halfraw(a, __NV_E4M3).x, expected(a));
  }
  ExactChecks<Bits> checks;
  checks.add("cu_e4m3_to_half_pair(a)", expected);
  checks.run("ushort", operands);
}

}  // namespace
}  // namespace cu2cl::device::test
