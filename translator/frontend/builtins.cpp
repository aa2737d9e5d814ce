// Clang's built-in functions, and those of the C library that the compiler must know.
#include <clang/Basic/Builtins.h>

#include "frontend/allocation.h"
#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/values.h"
#include "ir/queries.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

enum class Meaning : std::uint8_t {
  FirstArgument,  ///< Its value, or its address if it is a reference.
  Nothing,
  Function,  ///< A function of OpenCL C, whose result is converted.
  Bytes,     ///< Works on memory, and gives its first argument.
  Printf,
  Trap,
  Allocate,
  Release,
  Alloca,
  StartArguments,
  CopyArguments,
};

struct Builtin {
  llvm::StringLiteral name;  ///< Without `__builtin_`.
  Meaning meaning;
  const char* function = nullptr;
};

constexpr Builtin kBuiltins[] = {
    {"move", Meaning::FirstArgument},
    {"move_if_noexcept", Meaning::FirstArgument},
    {"forward", Meaning::FirstArgument},
    {"forward_like", Meaning::FirstArgument},
    {"as_const", Meaning::FirstArgument},
    {"addressof", Meaning::FirstArgument},
    {"__addressof", Meaning::FirstArgument},
    {"launder", Meaning::FirstArgument},
    {"assume_aligned", Meaning::FirstArgument},
    {"expect", Meaning::FirstArgument},
    {"expect_with_probability", Meaning::FirstArgument},
    {"assume", Meaning::Nothing},
    {"unreachable", Meaning::Nothing},
    {"prefetch", Meaning::Nothing},
    {"memcpy", Meaning::Bytes, "__builtin_memcpy"},
    {"memmove", Meaning::Bytes, "__builtin_memmove"},
    {"memset", Meaning::Bytes, "__builtin_memset"},
    {"printf", Meaning::Printf},
    {"trap", Meaning::Trap},
    {"malloc", Meaning::Allocate},
    {"operator_new", Meaning::Allocate},
    {"free", Meaning::Release},
    {"operator_delete", Meaning::Release},
    {"alloca", Meaning::Alloca},
    {"va_start", Meaning::StartArguments},
    {"va_copy", Meaning::CopyArguments},
    {"va_end", Meaning::Nothing},
    {"isnan", Meaning::Function, "isnan"},
    {"isinf", Meaning::Function, "isinf"},
    {"isfinite", Meaning::Function, "isfinite"},
    {"isnormal", Meaning::Function, "isnormal"},
    {"signbit", Meaning::Function, "signbit"},
    {"signbitf", Meaning::Function, "signbit"},
    {"isgreater", Meaning::Function, "isgreater"},
    {"isgreaterequal", Meaning::Function, "isgreaterequal"},
    {"isless", Meaning::Function, "isless"},
    {"islessequal", Meaning::Function, "islessequal"},
    {"islessgreater", Meaning::Function, "islessgreater"},
    {"isunordered", Meaning::Function, "isunordered"},
    {"clz", Meaning::Function, "clz"},
    {"clzl", Meaning::Function, "clz"},
    {"clzll", Meaning::Function, "clz"},
    {"popcount", Meaning::Function, "popcount"},
    {"popcountl", Meaning::Function, "popcount"},
    {"popcountll", Meaning::Function, "popcount"},
    {"ctz", Meaning::Function, "__builtin_ctz"},
    {"ctzl", Meaning::Function, "__builtin_ctzl"},
    {"ctzll", Meaning::Function, "__builtin_ctzl"},
    {"ffs", Meaning::Function, "__builtin_ffs"},
    {"ffsl", Meaning::Function, "__builtin_ffsl"},
    {"ffsll", Meaning::Function, "__builtin_ffsl"},
    {"bswap16", Meaning::Function, "__builtin_bswap16"},
    {"bswap32", Meaning::Function, "__builtin_bswap32"},
    {"bswap64", Meaning::Function, "__builtin_bswap64"},
};

const Builtin* findBuiltin(const FunctionDecl& function) {
  if (function.getBuiltinID() == 0) return nullptr;
  llvm::StringRef name = function.getName();
  name.consume_front("__builtin_");
  const auto* found = llvm::find_if(kBuiltins, [&](const Builtin& entry) { return entry.name == name; });
  return found != std::end(kBuiltins) ? found : nullptr;
}

}  // namespace

/// Gives nothing if the function is not built in, and null if the call has no value.
std::optional<ir::Expr*> CallLowering::builtinCall(const CallExpr& expr, const FunctionDecl& callee) {
  const Builtin* builtin = findBuiltin(callee);
  if (builtin == nullptr) return std::nullopt;
  auto arguments = [&] { return sequencer_.inOrder(argumentsOf({expr.getArgs(), expr.getNumArgs()})); };
  switch (builtin->meaning) {
  case Meaning::FirstArgument: {
    const QualType result = expr.isGLValue() ? context_.getPointerType(expr.getType()) : expr.getType();
    return conversions_.convert(types_.lower(result), values_.valueOrAddress(*expr.getArg(0)), false);
  }
  case Meaning::Nothing: return nullptr;
  case Meaning::Function:
    return build_.cast(typeOf(expr),
                       build_.callPrimitive(builtin->function, ir::Primitive::Pure, typeOf(expr), arguments()));
  case Meaning::Bytes: {
    std::vector<ir::Expr*> values = arguments();
    // The driver takes the alignment from the type that the pointer had.
    for (ir::Expr*& pointer : values) {
      if (pointer->is(ir::Expr::Kind::Cast) && pointer->type->isPointer() && pointer->operands[0]->type->isPointer())
        pointer = pointer->operands[0];
    }
    if (ir::hasEffects(*values[0])) values[0] = sequencer_.spill(values[0], "destination");
    ir::Expr* destination = build_.clone(values[0]);
    sequencer_.emitEffects(
        build_.callPrimitive(builtin->function, ir::Primitive::Effect, build_.voidType(), std::move(values)));
    return conversions_.convert(typeOf(expr), destination);
  }
  case Meaning::Printf: return lowerPrintf(expr);
  case Meaning::Trap:
    return build_.callPrimitive("cu_trap", ir::Primitive::Effect, build_.voidType(), {service(ir::Storage::Output)});
  case Meaning::Alloca: return lowerAlloca(*expr.getArg(0));
  case Meaning::StartArguments: setArguments(*expr.getArg(0), nullptr); return nullptr;
  case Meaning::CopyArguments: setArguments(*expr.getArg(0), expr.getArg(1)); return nullptr;
  case Meaning::Allocate:
  case Meaning::Release: return heap_.callHeap(builtin->meaning == Meaning::Allocate, values_.value(*expr.getArg(0)));
  }
  return std::nullopt;
}

/// The host does the formatting, from 64 bits for each argument.
ir::Expr* CallLowering::lowerPrintf(const CallExpr& expr) {
  auto encode = [&](const Expr& argument) -> ir::Expr* {
    if (!argument.getType()->isScalarType())
      throw Unsupported("'printf' cannot print a '" + argument.getType().getAsString() + "'", argument.getExprLoc());
    ir::Expr* bits = values_.value(argument);
    if (!bits->type->isFloat()) return conversions_.convert(build_.u64(), bits);
    if (bits->is(ir::Expr::Kind::Cast) && bits->operands[0]->type->isFloat()) bits = bits->operands[0];
    return build_.callPrimitive(bits->type->bits == 32 ? "cu_printf_float" : "as_ulong", ir::Primitive::Pure,
                                build_.u64(), {bits});
  };
  ir::Expr* format = literalText(*expr.getArg(0));
  if (format == nullptr) format = sequencer_.spill(encode(*expr.getArg(0)), "format");
  std::vector<Operand> operands;
  for (const Expr* argument : llvm::drop_begin(expr.arguments()))
    operands.emplace_back([=] { return encode(*argument); });

  ir::Expr* list = build_.zero(build_.pointerTo(build_.u64()));
  if (!operands.empty()) {
    ir::Variable* values = build_.variable("printed", build_.arrayOf(build_.u64(), operands.size()));
    sequencer_.emit(build_.declare(values, build_.aggregate(values->type, sequencer_.inOrder(operands))));
    list = build_.firstElement(build_.use(values));
  }
  return build_.callPrimitive("cu_printf", ir::Primitive::Effect, build_.i32(),
                              {service(ir::Storage::Output), format, build_.integer(std::ssize(operands)), list});
}

/// The string that a literal, `__func__` or `__builtin_FILE()` stands for, or null.
const StringLiteral* CallLowering::literalOf(const Expr& expr) const {
  const Expr* inner = expr.IgnoreParenImpCasts();
  if (const auto* name = dyn_cast<PredefinedExpr>(inner)) inner = name->getFunctionName();
  if (const auto* place = dyn_cast<SourceLocExpr>(inner); place != nullptr && !place->isIntType())
    inner = place->EvaluateInContext(context_, nullptr).getLValueBase().dyn_cast<const Expr*>();
  return dyn_cast_or_null<StringLiteral>(inner);
}

/// The text of an argument that is a plain string, or null.
ir::Expr* CallLowering::literalText(const Expr& expr) {
  const StringLiteral* literal = literalOf(expr);
  return literal != nullptr && literal->getCharByteWidth() == 1 ? build_.string(literal->getString().str()) : nullptr;
}

ir::Expr* CallLowering::service(ir::Storage storage) {
  return build_.addressOf(build_.use(build_.module().service(storage)));
}

}  // namespace cu2cl::frontend
