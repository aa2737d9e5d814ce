// A few lines of classes or templates can double without end. These limits refuse them while they are parsed.
#pragma once

#include <clang/AST/ASTConsumer.h>

namespace cu2cl::parse {

/// Reports a class with too many members, a template with too many instances, or one with too long an argument list,
/// and stops all further instantiation.
std::unique_ptr<clang::ASTConsumer> makeTypeLimitsConsumer();

}  // namespace cu2cl::parse
