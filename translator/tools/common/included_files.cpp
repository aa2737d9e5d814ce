#include "tools/common/included_files.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>

namespace cu2cl::tools {

std::vector<std::string> includedFiles(const parse::Source& source, bool systemHeaders) {
  const clang::SourceManager& sources = source.preprocessor.getSourceManager();
  std::vector<std::string> files;
  for (unsigned index = 0; index < sources.local_sloc_entry_size(); ++index) {
    const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
    if (!entry.isFile() || (!systemHeaders && clang::SrcMgr::isSystem(entry.getFile().getFileCharacteristic()))) {
      continue;
    }
    if (const clang::OptionalFileEntryRef file = entry.getFile().getContentCache().OrigEntry) {
      files.emplace_back(file->getName());
    }
  }
  return files;
}

}  // namespace cu2cl::tools
