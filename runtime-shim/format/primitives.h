// The table of primitives: the functions of OpenCL C and of the support library that translated code calls.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "format/description.h"

namespace cu2cl::format {

/// What a primitive means to the analyses and the passes.
enum class Role : std::uint8_t {
  Other,

  // Where a thread is. They take the axis.
  ThreadIndex,
  BlockIndex,
  BlockSize,
  GridSize,
  ScheduledIndex,  ///< Either index, as the scheduler gives it.

  // Arithmetic that addresses are made of.
  Multiply,
  ShiftLeft,
  ShiftRight,

  // What a compiler can do for several lanes at once. They have no variables in memory.
  Arithmetic,
  Mathematics,  ///< Takes tens of instructions.

  // Pointers.
  ToAddress,    ///< Gives a pointer's 64 bits, with their tag.
  FromAddress,  ///< The reverse.
  SharedAt,     ///< Gives the pointer for a 32-bit shared address.
  IsGlobal,
  IsShared,
  IsPrivate,

  // Constants of a build.
  HasPtx,
  HasGenericSpace,
  HasOwnFragments,
  StackFrames,
  LaneCount,

  // These give a pointer to a variable that each thread has.
  TrapFlag,
  LastError,
  CarryFlag,

  // Memory. They do nothing but their accesses.
  PlainAccess,
  HintedAccess,

  // Atomics.
  Count,    ///< Adds or subtracts.
  Combine,  ///< Any other operation whose order does not matter to the word.
  Exchange,
  CompareExchange,

  // Waits.
  Barrier,
  NamedBarrier,  ///< Of only some warps.
  WarpBarrier,   ///< Takes the mask of its lanes.
  WarpExchange,  ///< A shuffle, a vote or a reduction, which takes it too.
  Converge,      ///< Waits for the lanes that can still come to the same place.
  Product,       ///< Of the matrices that a warp holds.
  MatrixRows,    ///< Moves those from or to shared memory.
  Yield,         ///< Lets other threads run.

  Fragment,  ///< An operation of `wmma` in the device's own layout. The caller makes the lanes wait.
  Pause,     ///< A fence or a sleep. In a loop it shows that the loop's loads are meant to see new values.
  Clock,
  Allocate,
  Exit,  ///< The end of a thread in the midst of a call.
  Trap,
  Assert,
  TrapQuery,
  Check,  ///< Gives its first argument, unless that is at fault. The program can see nothing else that it does.
};

/// What a primitive does with an argument, by the letter that stands for it.
enum class Use : char {
  None = '-',
  Read = 'r',
  Poll = 'p',  ///< A read that sees what other blocks write.
  Write = 'w',
  Atomic = 'a',
  Bytes = 'n',  ///< The size of its accesses. Without one, each covers what its pointer points to.
  Any = '?',    ///< It may read and write any part of the object.
};

struct Primitive {
  std::string_view name;  ///< With a `*` at its end, it stands for all names that start so.
  Role role = Role::Other;
  std::string_view uses;  ///< A `Use` for each of the first arguments. Later ones get the last.
  std::optional<Feature> needs;

  Use useOf(std::size_t argument) const;
};

/// A name that the table lacks has no role, and may do anything through the pointers that it is given.
const Primitive& primitiveNamed(std::string_view name);

}  // namespace cu2cl::format
