#include "ir/ir.h"

#include <algorithm>
#include <array>

namespace cu2cl::ir {

const char* spelling(Op op) {
  static constexpr std::array kSpellings = {"",   "+", "-",  "*",  "/", "%",  "<<", ">>", "&",
                                            "|",  "^", "==", "!=", "<", "<=", ">",  ">=", "&&",
                                            "||", ",", "-",  "!",  "~", "++", "--", "++", "--"};
  return kSpellings.at(static_cast<std::size_t>(op));
}

void Aliasing::add(const Aliasing& other) {
  scalars.insert(other.scalars.begin(), other.scalars.end());
  pointers |= other.pointers;
}

std::vector<Function*> Function::twins() const {
  std::vector<Function*> found;
  const auto add = [&](Function* twin) {
    if (twin != nullptr && twin != this && std::ranges::count(found, twin) == 0) found.push_back(twin);
  };
  for (Function* form : {scheduledForm, lockstepForm, subGroupForm, laneForm}) add(form);
  for (const Function* form : std::vector(found)) add(form->softDoubleForm);
  add(softDoubleForm);
  return found;
}

Function* Module::primitive(const std::string& name, Primitive kind, const Type* result) {
  for (Function* known : primitives_) {
    if (known->name == name && known->primitive == kind && known->result == result) return known;
  }
  return primitives_.emplace_back(
      add(Function{.name = name, .result = result, .primitive = kind, .row = &format::primitiveNamed(name)}));
}

Variable* Module::service(Storage storage) {
  for (Variable* known : services_) {
    if (known->storage == storage) return known;
  }
  const std::string name = storage == Storage::Output ? "output" : "heap";
  return services_.emplace_back(add(Variable{.name = name, .type = libraryType("cu_" + name), .storage = storage}));
}

const Type* Module::libraryType(const std::string& name) {
  for (const Type* known : libraryTypes_) {
    if (known->record->name == name) return known;
  }
  Record* record = add(Record{.name = name, .isLibrary = true});
  return libraryTypes_.emplace_back(intern({.kind = Type::Kind::Record, .record = record}));
}

}  // namespace cu2cl::ir
