#include "linker/unit.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include <array>

#include "ir/sexpr.h"

namespace cu2cl::linker {
namespace {

using ir::SExpr;

/// In the order of `Symbol::Binding`.
constexpr std::array<llvm::StringLiteral, 5> kBindings = {"undefined", "optional", "strong", "weak", "common"};

Symbol readSymbol(const SExpr& source) {
  const auto* binding = llvm::find(kBindings, source[2].text);
  if (binding == kBindings.end()) source.fail("'" + source[2].text + "' is not a binding");
  return {source[1].text, static_cast<Symbol::Binding>(binding - kBindings.begin()), source[3].text, source[4].text};
}

format::Description readDescription(const SExpr& source) {
  std::string fault;
  std::optional<format::Description> description = format::fromJson(source.text, fault);
  if (!description) source.fail(fault);
  return std::move(*description);
}

Unit readUnit(const SExpr& source) {
  if (source.head() != "unit") source.fail("expected a unit");
  if (source[1].number() > kUnitVersion) source.fail("it was written by a later release of cu2cl");
  Unit unit{.digest = source[2].text, .contract = !source.hasFlag("no_contraction", 3)};
  for (const SExpr& item : source.items) {
    if (item.head() == "description") unit.description = readDescription(item[1]);
    if (item.head() == "symbol") unit.symbols.push_back(readSymbol(item));
    if (item.head() == "obstacle") unit.obstacles.push_back({item[1].text, item[2].text, item[3].text});
    if (item.head() == "code") unit.code = item[1].text;
  }
  return unit;
}

}  // namespace

bool Unit::needsLink() const {
  return llvm::any_of(symbols, [](const Symbol& symbol) {
    return symbol.binding != Symbol::Binding::Strong && symbol.binding != Symbol::Binding::Weak;
  });
}

std::string digestOf(const Unit& unit) { return llvm::utohexstr(llvm::xxh3_64bits(toText(unit)), /*LowerCase=*/true); }

std::string toText(const Unit& unit) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "(unit " << kUnitVersion << ' ' << ir::quoted(unit.digest) << (unit.contract ? "" : " no_contraction");
  out << "\n  (description " << ir::quoted(format::toJson(unit.description)) << ')';
  for (const Symbol& symbol : unit.symbols) {
    out << llvm::formatv("\n  (symbol {0} {1} {2} {3})", ir::quoted(symbol.key),
                         kBindings.at(static_cast<std::size_t>(symbol.binding)), ir::quoted(symbol.name),
                         ir::quoted(symbol.location));
  }
  for (const Obstacle& obstacle : unit.obstacles) {
    out << llvm::formatv("\n  (obstacle {0} {1} {2})", ir::quoted(obstacle.function), ir::quoted(obstacle.location),
                         ir::quoted(obstacle.cause));
  }
  out << "\n  (code " << ir::quoted(unit.code) << "))\n";
  return text;
}

llvm::Expected<std::vector<Unit>> parseUnits(llvm::StringRef text) {
  std::vector<Unit> units;
  try {
    const SExpr top = ir::readSExprs(text);
    llvm::transform(top.items, std::back_inserter(units), readUnit);
  } catch (const ir::SyntaxError& error) {
    return llvm::createStringError(error.what());
  }
  return units;
}

}  // namespace cu2cl::linker
