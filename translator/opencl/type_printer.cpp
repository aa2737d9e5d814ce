#include "opencl/type_printer.h"

#include <llvm/ADT/StringExtras.h>

#include "ir/queries.h"

namespace cu2cl::opencl {

using namespace ir;

namespace {

std::string pointeeQualifiers(const Type& pointer) {
  static constexpr std::array kSpaces = {"", "global ", "local ", "", "CU2CL_ANY ", "CU2CL_GENERIC "};
  return std::string(kSpaces.at(static_cast<std::size_t>(pointer.space))) + (pointer.toConst ? "const " : "") +
         (pointer.toVolatile ? "volatile " : "");
}

}  // namespace

std::string attributes(const std::vector<std::string>& list) {
  std::vector<std::string> present;
  llvm::copy_if(list, std::back_inserter(present), [](const std::string& item) { return !item.empty(); });
  return present.empty() ? "" : " __attribute__((" + llvm::join(present, ", ") + "))";
}

std::string alignedTo(std::uint64_t alignment) {
  return alignment == 0 ? "" : "aligned(" + std::to_string(alignment) + ")";
}

std::string TypePrinter::declare(const Type* type, std::string declarator, std::string qualifiers,
                                 llvm::ArrayRef<std::string> extents) {
  bool isBehindPointer = false;
  const Aliasing& aliasing = recordsOpen_ > 0 ? ofRecords_ : aliasing_;
  auto isAliased = [&] {
    return isBehindPointer && (type->isPointer() ? aliasing.pointers : aliasing.scalars.contains(type));
  };
  for (; type->element != nullptr && !isAliased(); type = type->element) {
    if (type->isPointer()) {
      declarator = "*" + std::exchange(qualifiers, pointeeQualifiers(*type)) + declarator;
      if (type->element->isArray()) declarator = "(" + declarator + ")";
      isBehindPointer = true;
    } else {
      declarator += "[" + (extents.empty() ? std::to_string(type->count) : extents.front()) + "]";
    }
    if (!extents.empty()) extents = extents.drop_front();
  }
  const std::string name = isAliased() ? aliasOf(type) : nameOf(type, isBehindPointer && !declarator.starts_with('('));
  return qualifiers + name + (declarator.empty() || declarator.starts_with('[') ? "" : " ") +
         llvm::StringRef(declarator).rtrim().str();
}

std::string TypePrinter::nameOf(const Type* type, bool isBehindPointer) {
  if (!type->isRecord()) return scalarName(*type);
  const Record& record = *type->record;
  if (record.isLibrary) return record.name;
  if (isBehindPointer && recordsOpen_ > 0) {
    pointedTo_.push_back(&record);
    return (record.isUnion ? "union " : "struct ") + record.name;
  }
  define(record);
  return record.name;
}

std::string TypePrinter::aliasOf(const Type* type) {
  if (const auto known = aliases_.find(type); known != aliases_.end()) return known->second;
  const std::string name =
      "cu_aliasing_" + (type->isPointer() ? "pointer" + std::to_string(aliases_.size()) : scalarName(*type));
  const std::string definition = "typedef " + declare(type, name) + attributes({"may_alias"}) + ";\n\n";
  definitions_ += definition;
  return aliases_[type] = name;
}

void TypePrinter::define(const Record& record) {
  if (!defined_.insert(&record).second) return;
  ++recordsOpen_;
  std::string fields;
  std::uint64_t naturalAlignment = 1;
  for (const Field* field : storedFields(record)) {
    fields += "    " + declare(field->type, field->name, field->isVolatile ? "volatile " : "") +
              attributes({alignedTo(field->alignment)}) + ";\n";
    if (!record.isPacked) naturalAlignment = std::max(naturalAlignment, field->type->alignment());
  }
  --recordsOpen_;
  const std::string extras = attributes({record.isPacked ? "packed" : "",
                                         alignedTo(record.alignment > naturalAlignment ? record.alignment : 0),
                                         record.mayAlias ? "may_alias" : ""});
  definitions_ += std::string("typedef ") + (record.isUnion ? "union" : "struct") + extras + " " + record.name +
                  " {\n" + fields + "} " + record.name + ";\n\n";
}

std::string TypePrinter::takeDefinitions() {
  while (!pointedTo_.empty()) {
    const Record* record = pointedTo_.back();
    pointedTo_.pop_back();
    define(*record);
  }
  return std::exchange(definitions_, {});
}

}  // namespace cu2cl::opencl
