#include "opencl/reserved_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include "targets/names.h"

namespace cu2cl::opencl {
namespace {

constexpr llvm::StringLiteral kKeywords =
    "kernel kernel_exec global local constant private generic read_only write_only read_write uniform pipe restrict "
    "vec_step asm typeof complex imaginary size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t ndrange_t "
    "clk_event_t reserve_id_t memory_order memory_scope kernel_enqueue_flags_t clk_profiling_info main defined "
    "aligned packed may_alias overloadable always_inline noinline unroll true false NULL INFINITY NAN MAXFLOAT "
    "HUGE_VAL HUGE_VALF CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX "
    "INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX MAX_WORK_DIM M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 "
    "M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2 linux unix";

constexpr llvm::StringLiteral kElementTypes =
    "bool char uchar short ushort int uint long ulong half float double quad ulonglong";

constexpr llvm::StringLiteral kKeywordPrefixes[] = {
    "__",  "cu_",  "cl_",   "_cl_",   "CU2CL_",   "CL_",      "CLK_",     "FLT_",          "DBL_",         "HALF_",
    "FP_", "IMG_", "LLVM_", "CLANG_", "image1d_", "image2d_", "image3d_", "memory_order_", "memory_scope_"};

constexpr llvm::StringLiteral kFunctions =
    "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh atanpi barrier "
    "bitselect cbrt ceil clamp clz copysign cos cosh cospi cross ctz degrees distance dot dot_acc_sat enqueue_kernel "
    "enqueue_marker erf erfc exp exp10 exp2 expm1 fabs fast_distance fast_length fast_normalize fdim floor fma fmax "
    "fmin fmod fract frexp hadd hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless islessequal "
    "islessgreater isnan isnormal isnotequal isordered isunordered ldexp length lgamma lgamma_r log log10 log1p log2 "
    "logb mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag mix modf mul24 mul_hi nan nextafter normalize "
    "popcount pow pown powr prefetch printf radians read_mem_fence read_pipe remainder remquo rhadd rint rootn rotate "
    "round rsqrt select shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh "
    "tanpi tgamma to_global to_local to_private trunc upsample wait_group_events write_mem_fence write_pipe "
    "bit_reverse get_fence get_work_dim memcpy memmove memset";

constexpr llvm::StringLiteral kFunctionPrefixes[] = {
    "as_",           "async_work_", "atom_",         "atomic_",     "bitfield_",   "convert_",
    "get_enqueued_", "get_global_", "get_group_",    "get_image_",  "get_kernel_", "get_local_",
    "get_max_sub",   "get_num_",    "get_sub_group", "half_",       "native_",     "read_image",
    "sub_group_",    "vload",       "vstore",        "work_group_", "write_image"};

llvm::StringSet<> setOf(llvm::StringRef words) {
  llvm::StringSet<> set;
  for (const llvm::StringRef word : llvm::split(words, ' ')) set.insert(word);
  return set;
}

bool hasPrefix(llvm::StringRef name, const auto& prefixes) {
  return llvm::any_of(prefixes, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

}  // namespace

bool isKeyword(llvm::StringRef name) {
  static const llvm::StringSet<> keywords = setOf(kKeywords);
  static const llvm::StringSet<> elementTypes = setOf(kElementTypes);
  const bool isFloatConstant = name.starts_with("M_") && (name.ends_with("_F") || name.ends_with("_H"));
  return keywords.contains(name) || elementTypes.contains(name.rtrim("0123456789")) || isFloatConstant ||
         hasPrefix(name, kKeywordPrefixes) || hasPrefix(name, targets::kDriverTypePrefixes);
}

bool isBuiltinFunction(llvm::StringRef name) {
  static const llvm::StringSet<> functions = setOf(kFunctions);
  return functions.contains(name) || hasPrefix(name, kFunctionPrefixes) ||
         hasPrefix(name, targets::kDriverFunctionPrefixes);
}

}  // namespace cu2cl::opencl
