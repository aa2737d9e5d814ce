#include "opencl/accesses.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

#include "format/description.h"
#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::opencl {
namespace {

using namespace ir;
using Kind = Expr::Kind;
using format::Access;

/// Whether the primitive reads or writes the object that its first argument points to.
std::optional<Access> accessThroughArgument(const Expr& call) {
  if (call.operands.empty() || call.operands[0]->type->space != Space::Global) return std::nullopt;
  if (call.callee->primitive == Primitive::Atomic) return Access::WriteThrough;
  if (call.callee->role() != Role::HintedAccess) return std::nullopt;
  return call.callee->row->useOf(0) == format::Use::Write ? Access::WriteThrough : Access::ReadThrough;
}

bool isVolatileGlobal(const Expr& expr) {
  return isPlace(expr) && isVolatile(expr) && spaceOfPlace(expr) == Space::Global;
}

bool dividesFloats(const Expr& expr) {
  const auto isFloat = [](const Expr* operand) { return operand->type->isFloat() && operand->type->bits == 32; };
  return expr.op == Op::Divide && llvm::all_of(expr.operands, isFloat);
}

class Finder {
 public:
  enum class Use : std::uint8_t { Read, Write, Address };

  void visit(const Expr& expr, Use use) {
    if (use == Use::Read && isVolatileGlobal(expr)) note(expr, Access::VolatileRead);
    if (isWrite(expr) && isVolatileGlobal(*expr.operands[0]))
      note(expr, expr.op == Op::None ? Access::VolatileStore : Access::VolatileUpdate);
    if (dividesFloats(expr)) note(expr, expr.is(Kind::Assign) ? Access::DivisionInPlace : Access::Division);
    if (use != Use::Address && isPlace(expr) && !isInPackedRecord(expr) && spaceOfPlace(expr) == Space::Global)
      note(expr, use == Use::Write ? Access::Write : Access::Read);
    if (expr.is(Kind::Call)) {
      if (const std::optional<Access> access = accessThroughArgument(expr)) note(*expr.operands[0], *access);
    }
    const bool namesOnly = expr.is(Kind::AddressOf) || isPart(expr);
    const Use first = namesOnly ? Use::Address : isWrite(expr) ? Use::Write : Use::Read;
    for (const auto [position, operand] : llvm::enumerate(expr.operands))
      visit(*operand, position == 0 ? first : Use::Read);
  }

  Accesses found;

 private:
  void note(const Expr& expr, Access access) { found[&expr] += static_cast<char>(access); }
};

}  // namespace

Accesses accessesOf(const Module& module) {
  Finder finder;
  for (const Function* function : functionsOf(module)) {
    forEachStmt(function->body,
                [&](Stmt& stmt) { forEachRoot(stmt, [&](Expr*& root) { finder.visit(*root, Finder::Use::Read); }); });
  }
  return std::move(finder.found);
}

std::string withAccessMarks(std::string text, const std::string& accesses) {
  for (const char access : llvm::reverse(accesses)) {
    text.insert(0, {kAccessMark, access});
    text += {kAccessMark, static_cast<char>(Access::End)};
  }
  return text;
}

std::string takeAccessMarks(std::string& source) {
  std::string places;
  llvm::raw_string_ostream list(places);
  std::string text;
  std::size_t line = 1;
  std::size_t lineStart = 0;
  for (auto next = source.begin(); next != source.end(); ++next) {
    if (*next == kAccessMark) {
      list << line << ':' << text.size() - lineStart << *++next;
      continue;
    }
    text += *next;
    if (*next != '\n') continue;
    ++line;
    lineStart = text.size();
  }
  source = std::move(text);
  return places;
}

}  // namespace cu2cl::opencl
