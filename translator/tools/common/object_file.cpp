#include "tools/common/object_file.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>

#include "tools/common/failure.h"

namespace cu2cl::tools {
namespace {

template <class Value>
Value valueOf(llvm::Expected<Value> expected, const Path& file) {
  if (!expected) throw Failure("cannot read '" + file.string() + "': " + llvm::toString(expected.takeError()));
  return std::move(*expected);
}

std::string sectionsIn(llvm::MemoryBufferRef bytes, llvm::StringRef name, const Path& file) {
  std::string text;
  const llvm::file_magic kind = llvm::identify_magic(bytes.getBuffer());
  if (kind == llvm::file_magic::elf_relocatable) {
    const auto object = valueOf(llvm::object::ObjectFile::createObjectFile(bytes), file);
    for (const llvm::object::SectionRef& section : object->sections()) {
      if (valueOf(section.getName(), file) == name) text += valueOf(section.getContents(), file);
    }
  } else if (kind == llvm::file_magic::archive) {
    const auto archive = valueOf(llvm::object::Archive::create(bytes), file);
    llvm::Error error = llvm::Error::success();
    for (const llvm::object::Archive::Child& member : archive->children(error))
      text += sectionsIn(valueOf(member.getMemoryBufferRef(), file), name, file);
    if (error) throw Failure("cannot read '" + file.string() + "': " + llvm::toString(std::move(error)));
  }
  return text;
}

}  // namespace

std::string readSections(const Path& file, std::string_view name) {
  auto bytes = llvm::MemoryBuffer::getFile(file.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return sectionsIn(*valueOf(llvm::errorOrToExpected(std::move(bytes)), file), name, file);
}

bool definesMain(const Path& object) {
  const auto file = valueOf(llvm::object::ObjectFile::createObjectFile(object.string()), object);
  return llvm::any_of(file.getBinary()->symbols(), [&](const llvm::object::SymbolRef& symbol) {
    return valueOf(symbol.getName(), object) == "main" &&
           (valueOf(symbol.getFlags(), object) & llvm::object::SymbolRef::SF_Undefined) == 0;
  });
}

}  // namespace cu2cl::tools
