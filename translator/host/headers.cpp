#include "host/headers.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

#include "host/file_text.h"

namespace cu2cl::host {
namespace {

namespace path = llvm::sys::path;
using clang::FileID;
using parse::Inclusion;

class FileWriter {
 public:
  FileWriter(const parse::Source& source, const HostOptions& options, TextEdits edits)
      : source_(source),
        manager_(source.context.getSourceManager()),
        options_(options),
        edits_(std::move(edits)),
        inclusions_(llvm::to_vector(llvm::make_filter_range(
            source.tokens.inclusions, [](const Inclusion& inclusion) { return inclusion.file.has_value(); }))) {}

  void write(HostCode& code) {
    chooseCopies();
    nameCopies();
    llvm::StringSet<> listed;
    for (const Inclusion& inclusion : inclusions_) {
      redirect(inclusion, code);
      if (!isUserFile(inclusion.entered)) continue;
      std::string file = absolutePath(*inclusion.file);
      if (listed.insert(file).second) code.userHeaders.push_back(std::move(file));
    }
    code.source += textOf(manager_.getMainFileID());
    for (const auto& [file, name] : names_) {
      const char* prologue = isUserFile(file) ? "" : "#pragma GCC system_header\n";
      code.headers.push_back({options_.headerFolder + '/' + name, prologue + textOf(file)});
    }
  }

 private:
  bool isUserFile(FileID file) const {
    return file.isValid() && !manager_.isInSystemHeader(manager_.getLocForStartOfFile(file));
  }

  std::string absolutePath(clang::FileEntryRef file) const {
    return (manager_.getFileManager().getCanonicalName(file.getDir()) + "/" + path::filename(file.getName())).str();
  }

  FileID includerOf(const Inclusion& inclusion) const { return manager_.getFileID(inclusion.hash); }

  /// The reading of the file that stands for this inclusion of it: its own if that differs from the first.
  FileID readingOf(const Inclusion& inclusion) const {
    const FileID first = firstReadings_.lookup(*inclusion.file);
    if (inclusion.entered.isInvalid()) return first;
    const bool plain = !edits_.contains(inclusion.entered) && !includers_.contains(inclusion.entered);
    const bool isRecursive = openAt(inclusion, first);
    return plain && (isRecursive || !edits_.contains(first)) ? first : inclusion.entered;
  }

  bool openAt(const Inclusion& inclusion, FileID file) const {
    for (FileID open = includerOf(inclusion); open.isValid(); open = manager_.getFileID(manager_.getIncludeLoc(open))) {
      if (open == file) return true;
    }
    return false;
  }

  void chooseCopies() {
    for (const Inclusion& inclusion : inclusions_) {
      includers_.insert(includerOf(inclusion));
      if (inclusion.entered.isValid()) firstReadings_.try_emplace(*inclusion.file, inclusion.entered);
    }
    llvm::DenseMap<FileID, std::vector<FileID>> dependents;
    std::vector<FileID> pending;
    for (const Inclusion& inclusion : inclusions_) {
      const FileID reading = readingOf(inclusion);
      if (edits_.contains(reading) || (options_.selfContained && isUserFile(reading))) pending.push_back(reading);
      // A guard keeps the original out once the copy has been read; `#pragma once` does not.
      if (inclusion.entered.isValid() ||
          source_.preprocessor.getHeaderSearchInfo().getFileInfo(*inclusion.file).isPragmaOnce) {
        dependents[reading].push_back(includerOf(inclusion));
      }
    }
    while (!pending.empty()) {
      const FileID file = pending.back();
      pending.pop_back();
      if (copies_.insert(file).second) llvm::append_range(pending, dependents[file]);
    }
  }

  /// The copies share one folder, where none may take a name that is meant for another header.
  void nameCopies() {
    llvm::StringSet<> taken;
    for (const Inclusion& inclusion : inclusions_) {
      if (!inclusion.angled && !copies_.contains(readingOf(inclusion))) taken.insert(inclusion.spelling);
    }
    for (const Inclusion& inclusion : inclusions_) {
      if (inclusion.entered.isInvalid() || !copies_.contains(inclusion.entered)) continue;
      const llvm::StringRef original = path::filename(inclusion.spelling);
      std::string name = original.str();
      for (unsigned n = 2; !taken.insert(name).second; ++n) {
        name = (path::stem(original) + "_" + llvm::Twine(n) + path::extension(original)).str();
      }
      names_[inclusion.entered] = name;
    }
  }

  /// Whether it was found beside its includer, where the includer's copy will not look.
  bool isRelative(const Inclusion& inclusion) const {
    llvm::SmallString<256> beside(manager_.getFileEntryRefForID(includerOf(inclusion))->getDir().getName());
    path::append(beside, inclusion.spelling);
    return !inclusion.angled && manager_.getFileManager().getOptionalFileRef(beside) == inclusion.file;
  }

  void redirect(const Inclusion& inclusion, HostCode& code) {
    const FileID includer = includerOf(inclusion);
    const bool inHeader = names_.contains(includer);
    const auto copy = names_.find(readingOf(inclusion));
    std::string target = absolutePath(*inclusion.file);
    if (copy != names_.end()) target = inHeader ? copy->second : options_.headerFolder + '/' + copy->second;

    if (includer == source_.preprocessor.getPredefinesFileID()) {
      const bool byName = copy == names_.end() && !isUserFile(inclusion.entered);
      code.source += (byName ? "#include <" + inclusion.spelling + '>' : includeLine(target)) + '\n';
    } else if ((inHeader || includer == manager_.getMainFileID()) && (copy != names_.end() || isRelative(inclusion))) {
      const clang::CharSourceRange name = clang::Lexer::getAsCharRange(manager_.getExpansionRange(inclusion.name),
                                                                       manager_, source_.context.getLangOpts());
      redirections_[includer].push_back(
          {manager_.getFileOffset(inclusion.hash), manager_.getFileOffset(name.getEnd()), includeLine(target)});
    }
  }

  std::string textOf(FileID file) {
    std::vector<TextEdit> edits;
    std::ranges::merge(edits_[file], redirections_[file], std::back_inserter(edits), {}, &TextEdit::begin,
                       &TextEdit::begin);
    return editedText(source_, file, edits);
  }

  const parse::Source& source_;
  const clang::SourceManager& manager_;
  const HostOptions& options_;
  TextEdits edits_;
  TextEdits redirections_;
  llvm::SmallVector<Inclusion, 0> inclusions_;
  llvm::DenseMap<const clang::FileEntry*, FileID> firstReadings_;
  llvm::DenseSet<FileID> includers_;
  llvm::DenseSet<FileID> copies_;
  llvm::MapVector<FileID, std::string> names_;
};

}  // namespace

std::string includeLine(const std::string& file) {
  return file.find('"') == std::string::npos ? "#include \"" + file + '"' : "#include <" + file + '>';
}

void writeFiles(const parse::Source& source, const HostOptions& options, TextEdits edits, HostCode& code) {
  FileWriter(source, options, std::move(edits)).write(code);
}

}  // namespace cu2cl::host
