// The words of the text form, each list in the order of its enumeration.
#pragma once

#include <array>
#include <string_view>

namespace cu2cl::ir::words {

template <std::size_t N>
using List = std::array<std::string_view, N>;

/// Not an enumeration: the types of numbers, which no record may be called.
inline constexpr List<11> kNumbers = {"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f16", "f32", "f64"};

inline constexpr List<6> kSpaces = {"", "global", "shared", "private", "any", "generic"};
inline constexpr List<8> kStorages = {"",          "shared", "dynamic_shared", "device",
                                      "read_only", "output", "heap",           "checks"};
inline constexpr List<4> kRoles = {"", "base", "overlaid", "padding"};
inline constexpr List<7> kPrimitives = {"", "pure", "thread_index", "effect", "atomic", "barrier", "warp"};
inline constexpr List<3> kInlinings = {"", "always_inline", "never_inline"};
inline constexpr List<27> kOps = {"",   "+", "-",  "*",  "/",  "%", "<<",  ">>", "&", "|",   "^",   "==",  "!=", "<",
                                  "<=", ">", ">=", "&&", "||", ",", "neg", "!",  "~", "++_", "--_", "_++", "_--"};
inline constexpr List<15> kStmts = {"scope", "let",   "",     "if",    "for",      "while",  "do", "switch",
                                    "case",  "label", "goto", "break", "continue", "return", "asm"};

}  // namespace cu2cl::ir::words
