// What the tests of the IR, the passes and the printer share: modules written in the IR's text form.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ir/ir.h"

namespace cu2cl::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Throws on a syntax error. The text may call the primitives listed in fixture.cpp without declaring them.
void read(const std::string& text, ir::Module& module);

/// The text as `ir::toText` lays it out.
std::string normalized(const std::string& text);

/// The message of the first rule that the module breaks, or nothing.
std::string firstViolation(const ir::Module& module, bool spacesInferred);

/// Throws unless a kernel reaches a function of the name.
ir::Function& functionNamed(const ir::Module& module, const std::string& name);

/// A kernel `k` with these statements, and a parameter of each common type.
std::string kernelWith(const std::string& statements);

}  // namespace cu2cl::test
