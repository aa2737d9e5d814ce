#include "frontend/names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

namespace cu2cl::frontend {
namespace {

using namespace clang;

/// Nested templates would otherwise give names of many thousands of characters.
constexpr std::size_t kLongestName = 48;

constexpr std::pair<OverloadedOperatorKind, llvm::StringLiteral> kOperatorNames[] = {
    {OO_Plus, "add"},
    {OO_Minus, "subtract"},
    {OO_Star, "multiply"},
    {OO_Slash, "divide"},
    {OO_Percent, "modulo"},
    {OO_Caret, "xor"},
    {OO_Amp, "and"},
    {OO_Pipe, "or"},
    {OO_Tilde, "complement"},
    {OO_Exclaim, "not"},
    {OO_Equal, "assign"},
    {OO_Less, "less"},
    {OO_Greater, "greater"},
    {OO_PlusEqual, "add_assign"},
    {OO_MinusEqual, "subtract_assign"},
    {OO_StarEqual, "multiply_assign"},
    {OO_SlashEqual, "divide_assign"},
    {OO_LessLess, "shift_left"},
    {OO_GreaterGreater, "shift_right"},
    {OO_EqualEqual, "equal"},
    {OO_ExclaimEqual, "not_equal"},
    {OO_LessEqual, "less_equal"},
    {OO_GreaterEqual, "greater_equal"},
    {OO_Spaceship, "compare"},
    {OO_PlusPlus, "increment"},
    {OO_MinusMinus, "decrement"},
    {OO_Arrow, "arrow"},
    {OO_Call, "call"},
    {OO_Subscript, "at"},
    {OO_New, "new"},
    {OO_Delete, "delete"},
};

void append(std::string& name, const std::string& part) {
  if (!part.empty() && name.size() + part.size() < kLongestName) name += "_" + part;
}

void appendArguments(std::string& name, llvm::ArrayRef<TemplateArgument> arguments) {
  for (const TemplateArgument& argument : arguments) {
    if (name.size() + 2 >= kLongestName) return;
    if (argument.getKind() == TemplateArgument::Type) {
      append(name, nameOf(argument.getAsType()));
    } else if (argument.getKind() == TemplateArgument::Declaration) {
      append(name, plainName(*argument.getAsDecl(), ""));
    } else if (argument.getKind() == TemplateArgument::Pack) {
      appendArguments(name, argument.pack_elements());
    } else if (argument.getKind() == TemplateArgument::Integral) {
      const llvm::APSInt value = argument.getAsIntegral();
      std::string digits = llvm::toString(value, 10);
      if (value.isNegative()) digits[0] = 'm';
      if (argument.getIntegralType()->isBooleanType()) digits = value.isZero() ? "false" : "true";
      append(name, digits);
    }
  }
}

std::string operatorName(const FunctionDecl& function) {
  const OverloadedOperatorKind kind = function.getOverloadedOperator();
  const bool isUnary = function.getNumParams() == (isa<CXXMethodDecl>(function) ? 0 : 1);
  if (isUnary && kind == OO_Minus) return "negate";
  if (isUnary && kind == OO_Star) return "deref";
  const auto* found = llvm::find_if(kOperatorNames, [&](const auto& entry) { return entry.first == kind; });
  return found != std::end(kOperatorNames) ? found->second.str() : "operator";
}

std::string ownName(const FunctionDecl& function) {
  if (isa<CXXConstructorDecl>(function)) return "init";
  if (isa<CXXDestructorDecl>(function)) return "destroy";
  if (isa<CXXConversionDecl>(function)) return "to_" + nameOf(function.getReturnType());
  return function.isOverloadedOperator() ? operatorName(function) : plainName(function, "function");
}

bool isOverloaded(const FunctionDecl& function) {
  const auto found = function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
  return llvm::count_if(found, [](const NamedDecl* other) { return !other->isImplicit(); }) > 1;
}

}  // namespace

std::string nameOf(QualType type) {
  type = type.getCanonicalType().getNonReferenceType().getUnqualifiedType();
  if (const TagDecl* tag = type->getAsTagDecl()) return nameOf(*tag);
  if (type->isPointerType()) return nameOf(type->getPointeeType()) + "_ptr";
  if (type->isArrayType()) return nameOf(QualType(type->getArrayElementTypeNoTypeQual(), 0)) + "_array";
  if (type->isBooleanType()) return "bool";
  if (!type->isBuiltinType()) return "function";
  std::string name = type.getAsString();
  if (name.starts_with("unsigned ")) name.replace(0, std::strlen("unsigned "), "u");
  std::erase_if(name, [](char c) { return !llvm::isAlnum(c); });
  return name;
}

std::string nameOf(const TagDecl& tag) {
  if (const auto* record = dyn_cast<CXXRecordDecl>(&tag); record != nullptr && record->isLambda()) {
    const auto* owner = dyn_cast<NamedDecl>(record->getDeclContext());
    return owner != nullptr ? plainName(*owner, "inner") + "_lambda" : "lambda";
  }
  const TypedefNameDecl* alias = tag.getTypedefNameForAnonDecl();
  std::string name = alias != nullptr ? plainName(*alias, "unnamed") : plainName(tag, "unnamed");
  if (const auto* specialization = dyn_cast<ClassTemplateSpecializationDecl>(&tag)) {
    appendArguments(name, specialization->getTemplateArgs().asArray());
  }
  return name;
}

std::string stemOf(const FunctionDecl& function) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  return (method != nullptr ? nameOf(*method->getParent()) + "_" : "") + ownName(function);
}

std::string nameOf(const FunctionDecl& function) {
  std::string name = stemOf(function);
  const bool isFreeOperator = !isa<CXXMethodDecl>(function) && function.isOverloadedOperator();
  const TemplateArgumentList* arguments = function.getTemplateSpecializationArgs();
  if (arguments != nullptr && !isFreeOperator) {
    appendArguments(name, arguments->asArray());
  } else if (isFreeOperator || isOverloaded(function)) {
    for (const ParmVarDecl* parameter : function.parameters()) append(name, nameOf(parameter->getType()));
  }
  return name;
}

std::string plainName(const NamedDecl& decl, llvm::StringRef fallback) {
  llvm::StringRef name = decl.getIdentifier() != nullptr ? decl.getName() : "";
  if (name.starts_with("__") || (name.size() > 1 && name[0] == '_' && llvm::isUpper(name[1]))) name = name.ltrim('_');
  if (name.empty() || llvm::isDigit(name[0])) return (fallback + name).str();
  std::string result = name.str();
  std::ranges::replace_if(result, [](char c) { return !llvm::isAlnum(c); }, '_');
  return result;
}

}  // namespace cu2cl::frontend
