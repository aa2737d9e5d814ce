#include "ptx/scopes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cu2cl::ptx {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral kDigits = "0123456789";

std::string identifierFor(StringRef name) {
  std::string identifier = name.ltrim("%$_").str();
  std::ranges::replace(identifier, '$', '_');
  return identifier.empty() || llvm::isDigit(identifier.front()) ? "r" + identifier : identifier;
}

std::string quoted(StringRef name) { return "'" + name.str() + "'"; }

}  // namespace

const Scopes::Family* Scopes::Scope::familyOf(StringRef name) const {
  if (const auto single = singles.find(name); single != singles.end()) return &single->second;
  const StringRef stem = name.rtrim(kDigits);
  const auto family = numbered.find(stem);
  std::uint64_t number = 0;
  const bool isMember = family != numbered.end() && !name.drop_front(stem.size()).getAsInteger(10, number);
  return isMember && number < family->second.count ? &family->second : nullptr;
}

const ir::Label* Scopes::addFarLabel(StringRef name) { return farLabels_[name] = build_.label(identifierFor(name)); }

void Scopes::enter(llvm::ArrayRef<Statement> statements) {
  statements_ = statements;
  isShared_ = false;
  for (Scope& scope : scopes_) scope.labels.clear();
  addLabels(0);
}

/// Gives the innermost block the labels from there to its end. Returns whether it ends.
bool Scopes::addLabels(std::size_t first) {
  unsigned depth = 0;
  for (const Statement& statement : statements_.drop_front(first)) {
    if (std::holds_alternative<BlockStart>(statement)) ++depth;
    if (std::holds_alternative<BlockEnd>(statement) && depth-- == 0) return true;
    const Label* label = std::get_if<Label>(&statement);
    if (label == nullptr || depth > 0) continue;
    if (!scopes_.back().labels.try_emplace(label->name, build_.label(identifierFor(label->name))).second)
      throw Malformed("the label " + quoted(label->name) + " is placed twice");
  }
  return false;
}

void Scopes::open(std::size_t index) {
  if (scopes_.size() > kDeepestNesting)
    throw Malformed("blocks are nested more than " + std::to_string(kDeepestNesting) + " deep");
  scopes_.emplace_back();
  scopes_.back().isLocal = addLabels(index + 1);
  isShared_ |= !scopes_.back().isLocal;
}

void Scopes::close() {
  if (allClosed()) throw Malformed("a '}' has no '{'");
  isShared_ |= !scopes_.back().isLocal;
  scopes_.pop_back();
}

void Scopes::declare(const Declaration& declaration) {
  Family family;
  if (declaration.words[0] == "reg") {
    for (const StringRef word : llvm::drop_begin(declaration.words)) {
      if (word == "v2" || word == "v4") {
        family.elements = word.back() - '0';
      } else {
        family.type = &scalar(word);
      }
    }
    if (family.type == nullptr) throw Malformed("a register has no type");
  }
  Scope& scope = scopes_.back();
  for (const auto& [name, count] : declaration.names) {
    family.count = count.value_or(0);
    const bool isNew = (count ? scope.numbered : scope.singles).insert_or_assign(name, family).second;
    // Of two statements, the compiler may keep only one.
    if (!isNew && scope.isLocal && family.type != nullptr) throw Malformed(quoted(name) + " is declared twice");
    scope.used.erase(name);
    if (!scope.isLocal) outliving_.insert(name);
  }
  isShared_ |= !scope.isLocal;
  if (family.type == nullptr) throw NotPortable("directive '." + declaration.words[0] + "'");
}

std::vector<Register> Scopes::create(StringRef name, const Family& family, bool isLocal) {
  if (family.type == nullptr) throw NotPortable("variable " + quoted(name));
  std::vector<Register> elements;
  for (unsigned i = 0; i < family.elements; ++i) {
    const std::string suffix = family.elements > 1 ? std::string{'_', "xyzw"[i]} : "";
    ir::Variable* variable = build_.variable(identifierFor(name) + suffix, carrier(build_, *family.type));
    (isLocal ? localDeclarations_ : lastingDeclarations_).push_back(build_.declare(variable));
    elements.push_back({build_.use(variable), family.type->bits});
  }
  return elements;
}

std::vector<Register> Scopes::find(StringRef name) {
  for (Scope& scope : llvm::reverse(scopes_)) {
    const Family* family = scope.familyOf(name);
    if (family == nullptr) continue;
    isShared_ |= !scope.isLocal;
    std::vector<Register>& registers = scope.used[name];
    if (registers.empty()) registers = create(name, *family, scope.isLocal);
    return registers;
  }
  if (outliving_.contains(name) || outliving_.contains(name.rtrim(kDigits)))
    throw NotPortable("register " + quoted(name) + " of another function");
  return {};
}

ir::Label* Scopes::label(StringRef name) {
  if (ir::Label* far = farLabels_.lookup(name)) return far;
  for (const Scope& scope : llvm::reverse(scopes_)) {
    if (ir::Label* label = scope.labels.lookup(name)) return label;
  }
  if (outliving_.contains(name)) throw NotPortable("label " + quoted(name) + " of another function");
  throw Malformed("there is no label " + quoted(name));
}

}  // namespace cu2cl::ptx
