// Turns what C++ keeps in objects, and reaches by reference, into plain variables with short lives. A vector of those
// is a register, and many turn out to be the same in all threads.
//
// All but the first need `reduceToForwardJumps`. A result says whether anything has changed.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// Replaces a variable that never changes by the constant, or the other such variable, that it starts as. Works out
/// what is then made of constants.
void forwardCopies(const ir::Builder& build, const ir::Block& body);

/// Gives each stretch in which a variable holds a value a variable of its own, declared as late and as deep as can be.
bool splitLiveRanges(const ir::Builder& build, ir::Block& body);

/// Replaces a pointer that always holds the address of one variable, or of a part of it, by that address.
bool forwardAddresses(const ir::Builder& build, ir::Block& body);

/// Replaces a struct whose address is never taken by a variable for each field. Small arrays get their first values by
/// assignments.
bool splitRecords(const ir::Builder& build, ir::Block& body);

/// Removes the variables that are never read.
bool removeUnusedVariables(const ir::Builder& build, ir::Block& body);

/// Writes `i = first; ... i += step` as `first + offset` wherever `step` is the same in all threads, so that the lanes
/// of `i` are still seen to be neighbours.
void separateOffsets(const ir::Builder& build, ir::Block& body);

}  // namespace cu2cl::passes
