// CUDA's qualifiers, which reach the AST as annotations.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>

#include <cstdint>
#include <optional>

namespace cu2cl::parse {

enum class Qualifier : std::uint8_t { Global, Device, Host, Shared, Constant, Managed };

/// Whether any declaration of the entity, or of the template that it comes from, has the qualifier. A lambda's
/// qualifiers are on its call operator.
bool hasQualifier(const clang::Decl& decl, Qualifier qualifier);

/// Whether it is a `__device__`, `__constant__` or `__managed__` variable. One that is also `__shared__` counts.
bool isDeviceVariable(const clang::Decl& decl);

/// The annotation called `name` on any declaration of the entity, or null.
const clang::AnnotateAttr* findAnnotation(const clang::Decl& decl, llvm::StringRef name);

/// The arguments of `__launch_bounds__`; 0 for one that is not given.
struct LaunchBounds {
  unsigned maxThreads = 0;
  unsigned minBlocks = 0;
};

LaunchBounds launchBounds(const clang::FunctionDecl& kernel);

/// Whether `__cluster_dims__` asks for more than one block.
bool needsClusters(const clang::FunctionDecl& kernel);

/// Whether it is the comma expression that a `k<<<...>>>(args)` parses as.
bool isLaunch(const clang::Expr& expr);

enum class ExecutionSpace : std::uint8_t { Host, Device, Both, Kernel };

/// Where a function runs. With no qualifier, a lambda or a local class's method runs where its enclosing function does.
ExecutionSpace executionSpace(const clang::FunctionDecl& function);

/// Whether the class is the closure type of a lambda that host code creates for the device.
bool isExtendedLambda(const clang::CXXRecordDecl& record);

}  // namespace cu2cl::parse
