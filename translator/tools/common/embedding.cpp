#include "tools/common/embedding.h"

#include <llvm/Support/raw_ostream.h>

#include "format/image.h"

namespace cu2cl::tools {
namespace {

/// One literal for each line. `?` is escaped because older dialects have trigraphs.
std::string stringLiteral(llvm::StringRef text) {
  std::string literal = "\"";
  llvm::raw_string_ostream out(literal);
  for (const char& c : text) {
    if (c == '?') out << '\\';
    out.write_escaped({&c, 1});
    if (c == '\n') out << "\"\n\"";
  }
  return literal + '"';
}

/// The last word of the name of the macro that holds the code.
std::string holderOf(const pipeline::OpenClCode& device) { return device.archive.empty() ? "MODULE" : "ARCHIVE"; }

/// The last arguments of that macro.
std::string literalsOf(const pipeline::OpenClCode& device) {
  if (!device.archive.empty()) return stringLiteral(device.archive);
  return stringLiteral(format::toJson(device.description)) + ",\n" + stringLiteral(device.source) + ",\n" +
         stringLiteral(device.scheduledSource);
}

/// The host linker names it if the device link is missing or out of date.
std::string hookOf(const linker::Unit& unit) { return "cu2cl_device_link_" + unit.digest; }

std::string embedUnit(const frontend::DeviceCode& device) {
  const linker::Unit& unit = device.unit.value();
  // The flag keeps the section out of programs and shared libraries.
  std::string assembly = ".pushsection " + kUnitSection.str() + ",\"e\"\n.ascii \"";
  llvm::raw_string_ostream(assembly).write_escaped(linker::toText(unit)) << "\"\n.popsection";
  const std::string module =
      unit.needsLink() ? "CU2CL_LINKED_MODULE(" + hookOf(unit)
                       : "CU2CL_LINKABLE_" + holderOf(device) + '(' + hookOf(unit) + ",\n" + literalsOf(device);
  return kLinkHeader + module + ")\n__asm__(" + stringLiteral(assembly) + ");\n";
}

std::string embedModule(const pipeline::OpenClCode& device) {
  return "CU2CL_" + holderOf(device) + "(\n" + literalsOf(device) + ")\n";
}

/// Given a line with no code, gdb stops at the next that has some, which would be in the host's stub. So each line of
/// the device code gets an instruction that never runs, until the kernel itself is loaded.
std::string placeholdersForDebugger(const frontend::DeviceCode& device) {
  if (device.lines.empty()) return {};
  std::string text = "__attribute__((__used__)) static void cu2clLinesOfKernels() {\n";
  for (const auto& [file, line] : device.lines)
    text += "#line " + std::to_string(line) + ' ' + stringLiteral(file) + "\n  __asm__ volatile(\"nop\");\n";
  return text + "#line 1 \"cu2cl\"\n}\n";
}

}  // namespace

std::string embedSource(const frontend::DeviceCode& device) {
  return (device.unit ? embedUnit(device) : embedModule(device)) + placeholdersForDebugger(device);
}

std::string embedLink(const pipeline::OpenClCode& linked, llvm::ArrayRef<const linker::Unit*> units) {
  std::string text = kLinkHeader + embedModule(linked);
  for (const linker::Unit* unit : units) text += "CU2CL_OBJECT_HOOK(" + hookOf(*unit) + ")\n";
  return text;
}

std::string moduleImage(const frontend::DeviceCode& device) {
  return format::toText(
      {{format::toJson(device.description), device.source, device.scheduledSource, device.loweredNames}});
}

}  // namespace cu2cl::tools
