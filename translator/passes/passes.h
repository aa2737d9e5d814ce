// The passes, in the order in which they run. Each is one function, in a file of the same name.
#pragma once

#include <stdexcept>

#include "ir/ir.h"

namespace cu2cl::passes {

/// Thrown by a pass that would make a kernel too large. The pass can then run again, without that kernel.
struct TooLarge : std::runtime_error {
  TooLarge(const ir::Function& kernel, const ir::Function& culprit, const std::string& cause)
      : std::runtime_error("'" + culprit.name + "' " + cause), kernel(&kernel), location(culprit.location) {}

  const ir::Function* kernel;
  ir::Location location;
};

/// Replaces calls of one-line library functions by their expression, so that `std::sqrt(x)` reads `sqrt(x)`.
void inlineWrappers(ir::Module& module);

/// For a person, drops from the names of overloads the types that do not tell apart those in use.
void shortenNames(ir::Module& module);

/// Turns each group of mutually recursive functions into a loop over an explicit stack.
/// Guarantees that no function reaches itself, which all later passes need.
void removeRecursion(ir::Module& module);

/// Gives CUDA's result where C leaves it open and programs rely on it: conversions to integers saturate, and a shift by
/// the whole width or more moves all bits out.
void matchCudaArithmetic(ir::Module& module);

/// Gives a first value to each variable that is shuffled and that only some lanes may have set. A compiler may take an
/// argument to be defined, and so conclude that no other lanes exist. Needs `removeRecursion`.
void initializeShuffledVariables(ir::Module& module);

/// Ends a thread at a trap, a failed `assert` or PTX's `exit`, by returning from each function in turn. Guarantees that
/// no thread passes a barrier that a trapped one has missed, or spins on for it. Needs `removeRecursion`.
void stopAfterTraps(ir::Module& module);

/// Marks the types through which the program may see objects of other types, since not every driver lets strict
/// aliasing be turned off. Needs the user's casts to be the only ones between pointers.
void allowTypePunning(ir::Module& module);

/// Removes `restrict` from pointers through which threads may talk to each other across a barrier.
void dropUnsafeRestrict(ir::Module& module);

/// Hands shared and device variables down as pointer parameters. Guarantees that the only variables which are not
/// private are shared ones, declared in a kernel's outermost block.
void passModuleVariables(ir::Module& module);

/// Hands down, as pointer parameters, what a thread keeps in its kernel: whether it has ended, its last error, PTX's
/// carry flag, and a place in shared memory from which to find 32-bit addresses. Needs `passModuleVariables`.
void passThreadState(ir::Module& module);

/// Gives every pointer a space, cloning each function for each combination of spaces that it is called with.
/// Needs `passModuleVariables`.
void inferSpaces(ir::Module& module);

/// Answers `__isShared` and its kin where the pointer's space is known, and drops the branch that is not taken.
/// Needs `inferSpaces`.
void foldSpaceQueries(ir::Module& module);

/// Aligns a private variable for the types that its address may be cast to. Code such as `(float4 &)array[i]` works in
/// CUDA without that, since the array is in registers. Needs `inferSpaces`.
void alignPunnedVariables(ir::Module& module);

/// Copies a record from global memory into a variable before it is passed by value. A compiler may copy such an
/// argument as if it had no alignment, a byte at a time. Needs `inferSpaces`.
void loadRecordArguments(ir::Module& module);

/// Moves each access through a pointer of `Space::Any` into a function, which uses the generic address space where
/// the driver has one and otherwise branches on the pointer's tag. Needs `inferSpaces`.
void lowerRunTimePointers(ir::Module& module);

/// For a person, gives a variable to each index of the thread that a function repeats or would have to cast, and to
/// each `__constant__` number that a kernel reads. Needs `passModuleVariables`.
void nameRepeatedValues(ir::Module& module);

/// If the forms ask for checks, makes each access, barrier and mask call those of the support library. They leave the
/// result of a correct kernel as it was. Needs `lowerRunTimePointers`.
void addChecks(ir::Module& module);

/// For a debugger, gives each kernel the variables `threadIdx` and `blockIdx`, and a pointer to each shared one. Needs
/// `passModuleVariables`.
void showVariables(ir::Module& module);

/// Analyses the lanes of each kernel. Gives one that waits, spins or has races between lanes a scheduled form, and
/// finds what its plain form needs of a device. Needs `inferSpaces`.
void addScheduledForms(ir::Module& module);

/// Declares a field in shared or private space if it only ever holds such pointers. A pointer that went through an
/// integer would keep what it points to out of registers. Other shared pointers come back from memory by a call. Needs
/// `inferSpaces`.
void placeFieldPointers(ir::Module& module);

/// Gives a kernel the twin that CPUs run, in which loops over a block's threads become vector instructions. Needs
/// `addScheduledForms`, which starts that twin for a kernel that waits, and `placeFieldPointers`.
void makeLaneForms(ir::Module& module);

/// Starts at zero each variable that fits in registers and that some path may leave unset. nvcc allows for such paths.
/// A newer LLVM may move a call ahead of the test that guards it, take its argument to be set, and remove the test.
/// Needs all the forms to be there.
void zeroUnsetVariables(ir::Module& module);

/// Wraps the counter of an unrolled loop where it is tested for equality, as in `if (lane == i) x = array[i]`. A
/// compiler that learns from the test before it unrolls reads `array[lane]`, and so keeps the array in memory. The
/// analyses need the plain test, so this comes after them.
void shieldUnrolledCounters(ir::Module& module);

/// Passes the kernel parameters that OpenCL C 1.2 forbids as types of the same size that it allows.
void legalizeKernelParameters(ir::Module& module);

/// Gives each form of a kernel that uses `double` a twin for devices without it, in which every operation on one is a
/// call of the support library, or one on floats if that has the same result. Needs all the forms to be there.
void addSoftDoubleForms(ir::Module& module);

/// Shows the casts that C would not make unasked or that choose a primitive's overload, and hides those of
/// `get_local_id` and its kin that change nothing.
void tidyCasts(ir::Module& module);

}  // namespace cu2cl::passes
