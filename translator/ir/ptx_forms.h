// How the IR holds inline PTX that has a portable form:
//
//   if (CU2CL_HAS_PTX(80)) { asm(...); }
//   if (!CU2CL_HAS_PTX(80)) { the portable form }
//
// The printer writes these as `#if` and `#else`. They are two statements so that a pass which takes the portable form
// apart, to wait in it, leaves the assembly under its condition.
#pragma once

#include "ir/queries.h"

namespace cu2cl::ir {

/// Whether the device runs the PTX of a compute capability.
inline constexpr const char* kHasPtx = "CU2CL_HAS_PTX";
/// Gives a pointer to the thread's carry flag.
inline constexpr const char* kCarryFlag = "cu_carry_flag";
/// Gives the pointer for a 32-bit shared address.
inline constexpr const char* kSharedAt = "cu_shared_at";
/// Gives the bytes of dynamic shared memory that the kernel was launched with.
inline constexpr char kDynamicSharedSize[] = "cu_dynamic_shared_size";

/// The capability that the condition asks for, if it is a call of `kHasPtx` with a constant.
inline std::optional<std::int64_t> ptxAskedBy(const Expr& condition) {
  if (!calls(condition, Role::HasPtx)) return std::nullopt;
  const Expr& capability = uncast(*condition.operands[0]);
  return capability.is(Expr::Kind::Literal) ? std::optional(capability.integer) : std::nullopt;
}

inline std::optional<std::int64_t> nativeFormSince(const Stmt& stmt) {
  return stmt.is(Stmt::Kind::If) ? ptxAskedBy(*stmt.value) : std::nullopt;
}

inline std::optional<std::int64_t> portableFormBefore(const Stmt& stmt) {
  const bool isNegated = stmt.is(Stmt::Kind::If) && stmt.value->is(Expr::Kind::Unary, Op::Not);
  return isNegated ? ptxAskedBy(*stmt.value->operands[0]) : std::nullopt;
}

}  // namespace cu2cl::ir
