// The look-alike toolkit's bin2c: prints a file as an array of C.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/raw_ostream.h>

#include "tools/common/failure.h"
#include "tools/common/system.h"

namespace cu2cl::tools {
namespace {

struct Element {
  llvm::StringLiteral name;
  llvm::StringLiteral type;
  std::size_t size;
};

constexpr Element kElements[] = {{"char", "unsigned char", 1},
                                 {"short", "unsigned short", 2},
                                 {"int", "unsigned int", 4},
                                 {"longlong", "unsigned long long", 8}};

struct Array {
  std::string file;
  std::string name = "imageBytes";
  std::string type = "char";
  std::string padding;
  std::string alignment;
  std::string section;
  bool isConst = false;
  bool isStatic = false;
  bool hasLength = false;
  bool hasFixedWidth = false;
};

struct Option {
  llvm::StringLiteral name;
  llvm::StringLiteral abbreviation;
  std::string Array::* value = nullptr;
  bool Array::* flag = nullptr;
};

constexpr Option kOptions[] = {
    {"--alignment", "-a", &Array::alignment},
    {"--name", "-n", &Array::name},
    {"--padd", "-p", &Array::padding},
    {"--section", "-s", &Array::section},
    {"--type", "-t", &Array::type},
    {"--const", "-c", nullptr, &Array::isConst},
    {"--length", "-l", nullptr, &Array::hasLength},
    {"--static", "-st", nullptr, &Array::isStatic},
    {"--stdint", "-stdint", nullptr, &Array::hasFixedWidth},
};

Array parseOptions(const Arguments& arguments) {
  Array array;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const auto [name, joined] = llvm::StringRef(*word).split('=');
    const Option* option = llvm::find_if(
        kOptions, [name = name](const Option& known) { return known.name == name || known.abbreviation == name; });
    if (option == std::end(kOptions)) {
      if (word->starts_with('-')) throw Failure("unknown option '" + *word + "'");
      if (!std::exchange(array.file, *word).empty()) throw Failure("there is more than one input file");
    } else if (option->flag != nullptr) {
      array.*option->flag = true;
    } else {
      if (joined.empty() && ++word == arguments.end()) throw Failure("'" + name.str() + "' needs a value");
      array.*option->value = joined.empty() ? *word : joined.str();
    }
  }
  if (array.file.empty()) throw Failure("no input file");
  return array;
}

std::string bytesOf(const Array& array) {
  std::string bytes = readFile(array.file);
  for (const llvm::StringRef text : llvm::split(array.padding, ',')) {
    unsigned char byte = 0;
    if (text.empty()) continue;
    if (text.getAsInteger(0, byte)) throw Failure("'" + text.str() + "' is not a byte");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

void printElements(llvm::StringRef bytes, std::size_t size) {
  constexpr std::size_t kBytesInLine = 16;
  for (std::size_t first = 0; first < bytes.size(); first += size) {
    std::uint64_t value = 0;
    for (const unsigned char byte : llvm::reverse(bytes.substr(first, size))) value = value << 8 | byte;
    llvm::outs() << (first == 0 ? "" : ",") << (first % kBytesInLine == 0 ? "\n" : "")
                 << llvm::format_hex(value, 2 + 2 * size);
  }
}

int run(const Arguments& arguments) {
  const Array array = parseOptions(arguments);
  const Element* element = llvm::find_if(kElements, [&](const Element& known) { return known.name == array.type; });
  if (element == std::end(kElements)) throw Failure("'" + array.type + "' is not char, short, int or longlong");
  const std::string bytes = bytesOf(array);
  const std::string qualifiers = std::string(array.isStatic ? "static " : "") + (array.isConst ? "const " : "");

  llvm::raw_ostream& out = llvm::outs();
  out << (array.hasFixedWidth ? "#include <stdint.h>\n" : "") << "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
  if (!array.alignment.empty()) out << "__attribute__((aligned(" << array.alignment << ")))\n";
  if (!array.section.empty()) out << "__attribute__((section(\"" << array.section << "\")))\n";
  out << qualifiers << (array.hasFixedWidth && element->size == 8 ? "uint64_t" : element->type) << ' ' << array.name
      << "[] = {";
  printElements(bytes, element->size);
  out << "\n};\n";
  if (array.hasLength)
    out << qualifiers << "unsigned int " << array.name << "Length = " << llvm::divideCeil(bytes.size(), element->size)
        << ";\n";
  out << "\n#ifdef __cplusplus\n}\n#endif\n";
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace cu2cl::tools

int main(int argc, char** argv) { return cu2cl::tools::runCommand("bin2c", argc, argv, cu2cl::tools::run); }
