#include "format/primitives.h"

#include <algorithm>

namespace cu2cl::format {
namespace {

using enum Role;

constexpr Primitive kUnlisted = {"*", Other, "?"};

/// The first that matches.
constexpr Primitive kPrimitives[] = {
    {"get_local_id", ThreadIndex},
    {"get_group_id", BlockIndex},
    {"get_local_size", BlockSize},
    {"get_num_groups", GridSize},
    {"get_local_id_of", ScheduledIndex},
    {"get_group_id_of", ScheduledIndex},
    {"get_local_id_at", ScheduledIndex},
    {"get_group_id_at", ScheduledIndex},

    {"cu_mul24", Multiply},
    {"cu_umul24", Multiply},
    {"cu_shift_left", ShiftLeft},
    {"cu_shift_right", ShiftRight},

    {"abs", Arithmetic},
    {"as_*", Arithmetic},
    {"ceil", Arithmetic},
    {"clamp", Arithmetic},
    {"clz", Arithmetic},
    {"convert_*", Arithmetic},
    {"copysign", Arithmetic},
    {"fabs", Arithmetic},
    {"floor", Arithmetic},
    {"fma", Arithmetic},
    {"fmax", Arithmetic},
    {"fmin", Arithmetic},
    {"hadd", Arithmetic},
    {"isfinite", Arithmetic},
    {"isinf", Arithmetic},
    {"isnan", Arithmetic},
    {"max", Arithmetic},
    {"min", Arithmetic},
    {"mul_hi", Arithmetic},
    {"popcount", Arithmetic},
    {"rhadd", Arithmetic},
    {"rint", Arithmetic},
    {"round", Arithmetic},
    {"signbit", Arithmetic},
    {"sqrt", Arithmetic},
    {"rsqrt", Arithmetic},
    {"trunc", Arithmetic},
    {"cu_to_*", Arithmetic},
    {"cu_saturate", Arithmetic},
    {"cu_fast_divide", Arithmetic},
    {"cu_fdivide", Arithmetic},
    {"cu_fast_sqrt", Arithmetic},
    {"cu_fast_rsqrt", Arithmetic},
    {"cu_half_to_float", Arithmetic},
    {"cu_half_from_float", Arithmetic},
    {"cu_bfloat16_to_float", Arithmetic},
    {"cu_bfloat16_from_float", Arithmetic},
    {"cu_ffs", Arithmetic},
    {"cu_brev", Arithmetic},
    {"cu_byte_perm", Arithmetic},
    {"cu_funnelshift_*", Arithmetic},
    {"cu_sad", Arithmetic},
    {"cu_usad", Arithmetic},
    {"cu_dp4a", Arithmetic},
    {"cu_udp4a", Arithmetic},
    {"exp", Mathematics},
    {"exp2", Mathematics},
    {"log", Mathematics},
    {"log2", Mathematics},
    {"log10", Mathematics},
    {"erfc", Mathematics},
    {"exp10", Mathematics},
    {"pow", Mathematics},
    {"sin", Mathematics},
    {"cos", Mathematics},
    {"tanh", Mathematics},
    {"cu_fast_sin", Mathematics},
    {"cu_fast_cos", Mathematics},
    {"cu_normcdff", Mathematics},
    {"cu_fast_exp*", Mathematics},
    {"cu_fast_log*", Mathematics},
    {"cu_fast_pow", Mathematics},
    {"cu_fast_tanh", Mathematics},

    {"cu_address", ToAddress},
    {"cu_as_*", FromAddress},
    {"cu_shared_at", SharedAt, "", Feature::StoredPointers},
    {"cu_is_global", IsGlobal},
    {"cu_is_shared", IsShared},
    {"cu_is_private", IsPrivate},

    {"CU2CL_HAS_PTX", HasPtx},
    {"cu_has_generic_space", HasGenericSpace, "", Feature::TaggedPointers},
    {"cu_has_own_fragments", HasOwnFragments},
    {"cu_stack_frames", StackFrames},
    {"cu_lane_count", LaneCount},
    {"cu_dynamic_shared_size", Other, "", Feature::DynamicSharedSize},

    {"cu_trap_flag", TrapFlag},
    {"cu_last_error", LastError},
    {"cu_carry_flag", CarryFlag},

    {"__builtin_memcpy", PlainAccess, "wrn"},
    {"__builtin_memset", PlainAccess, "w-n"},
    {"frexp", PlainAccess, "w"},
    {"modf", PlainAccess, "w"},
    {"remquo", PlainAccess, "w"},
    {"cu_sincos*", PlainAccess, "w"},
    {"cu_fast_sincos", PlainAccess, "w"},
    {"cu_ldg", HintedAccess, "rwn"},
    {"cu_ldca", HintedAccess, "rwn"},
    {"cu_ldcs", HintedAccess, "rwn"},
    {"cu_ldlu", HintedAccess, "rwn"},
    {"cu_ldcg", HintedAccess, "pwn"},
    {"cu_ldcv", HintedAccess, "pwn"},
    {"cu_stwb", HintedAccess, "wrn"},
    {"cu_stcs", HintedAccess, "wrn"},
    {"cu_stcg", HintedAccess, "wrn"},
    {"cu_stwt", HintedAccess, "wrn"},

    // A texture or surface object is an address.
    {"cu_tex_*", Other, "?", Feature::StoredPointers},
    {"cu_surf_*", Other, "?", Feature::StoredPointers},

    // PTX orders these by instructions of its own, and not by the lanes' running in step.
    {"cu_ptx_copy*"},
    {"cu_mbarrier_*"},
    {"cu_matrix_*", Other, "", Feature::Matrices},
    {"cu_mma_*", Other, "", Feature::Matrices},
    {"cu_multiply_*", Product, "", Feature::Matrices},
    {"cu_fragment_*", Fragment, "", Feature::Matrices},

    {"atomic_add", Count, "a-"},
    {"atom_add", Count, "a-"},
    {"cu_system_add", Count, "a-", Feature::SystemAtomics},
    {"atomic_sub", Count, "a-"},
    {"atom_sub", Count, "a-"},
    {"cu_system_sub", Count, "a-", Feature::SystemAtomics},
    {"cu_atomic_add", Count, "a-", Feature::RealAtomics},
    {"cu_atomic_inc", Count, "a-"},
    {"cu_atomic_dec", Count, "a-"},
    {"cu_system_inc", Count, "a-", Feature::SystemAtomics},
    {"cu_system_dec", Count, "a-", Feature::SystemAtomics},
    {"cu_half_atomic_add", Count, "a-"},
    {"cu_half_pair_atomic_add", Count, "a-"},
    {"cu_bfloat16_atomic_add", Count, "a-"},
    {"cu_bfloat16_pair_atomic_add", Count, "a-"},
    {"atomic_min", Combine, "a-"},
    {"atom_min", Combine, "a-"},
    {"cu_system_min", Combine, "a-", Feature::SystemAtomics},
    {"atomic_max", Combine, "a-"},
    {"atom_max", Combine, "a-"},
    {"cu_system_max", Combine, "a-", Feature::SystemAtomics},
    {"atomic_and", Combine, "a-"},
    {"atom_and", Combine, "a-"},
    {"cu_system_and", Combine, "a-", Feature::SystemAtomics},
    {"atomic_or", Combine, "a-"},
    {"atom_or", Combine, "a-"},
    {"cu_system_or", Combine, "a-", Feature::SystemAtomics},
    {"atomic_xor", Combine, "a-"},
    {"atom_xor", Combine, "a-"},
    {"cu_system_xor", Combine, "a-", Feature::SystemAtomics},
    {"atomic_xchg", Exchange, "a-"},
    {"atom_xchg", Exchange, "a-"},
    {"cu_system_xchg", Exchange, "a-", Feature::SystemAtomics},
    {"atomic_cmpxchg", CompareExchange, "a-"},
    {"atom_cmpxchg", CompareExchange, "a-"},
    {"cu_system_cmpxchg", CompareExchange, "a-", Feature::SystemAtomics},
    {"cu_atomic_cmpxchg16", CompareExchange, "a-"},

    {"cu_syncthreads*", Barrier},
    {"cu_named_*", NamedBarrier},
    {"cu_exit", Exit},
    {"cu_syncwarp", WarpBarrier},
    {"cu_activemask", Converge},
    {"cu_converge", Converge},
    {"cu_spin", Yield},

    {"cu_threadfence_block", Pause},
    {"cu_threadfence*", Pause, "", Feature::Fences},
    {"cu_nanosleep", Pause},
    {"cu_clock64", Clock},
    {"cu_ptx_global_timer", Clock},
    {"cu_malloc", Allocate},
    {"cu_free"},
    {"cu_printf"},
    {"cu_launch", Other, "", Feature::Children},
    {"cu_transfer", Other, "", Feature::Children},
    {"cu_trap", Trap},
    {"cu_fail", Trap},
    {"cu_assert_fail", Assert},
    {"cu_block_has_trapped", TrapQuery},
    {"cu_grid_has_trapped", TrapQuery},
};

bool matches(std::string_view pattern, std::string_view name) {
  if (!pattern.ends_with('*')) return name == pattern;
  pattern.remove_suffix(1);
  return name.starts_with(pattern);
}

}  // namespace

Use Primitive::useOf(std::size_t argument) const {
  if (uses.empty()) return Use::None;
  return static_cast<Use>(uses[std::min(argument, uses.size() - 1)]);
}

const Primitive& primitiveNamed(std::string_view name) {
  const auto* found = std::ranges::find_if(kPrimitives, [&](const Primitive& row) { return matches(row.name, name); });
  return found != std::end(kPrimitives) ? *found : kUnlisted;
}

}  // namespace cu2cl::format
