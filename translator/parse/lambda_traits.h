// The answers to `__nv_is_extended_device_lambda_closure_type` and its kin.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclCXX.h>

#include "parse/tokens.h"

namespace cu2cl::parse {

/// As `cu2cl::LambdaKind` in host_support.h, where the host compiler gets it from the lambda's wrapper.
enum class LambdaKind : std::uint8_t { NotExtended, Device, DeviceWithResultType, HostAndDevice };

LambdaKind kindOfLambda(const clang::CXXRecordDecl& record, const Tokens& tokens);

/// C++ cannot see a lambda's qualifiers. This sets the value of each `cu2cl::KindOfLambda<T>` as it is instantiated.
std::unique_ptr<clang::ASTConsumer> makeLambdaTraitsConsumer(const Tokens& tokens);

}  // namespace cu2cl::parse
