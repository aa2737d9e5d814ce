#include "tools/common/device_link.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/thread.h>
#include <llvm/Support/xxhash.h>

#include "tools/common/compilation.h"
#include "tools/common/embedding.h"
#include "tools/common/failure.h"
#include "tools/common/host_compiler.h"
#include "tools/common/language_options.h"
#include "tools/common/messages.h"
#include "tools/common/object_file.h"
#include "tools/common/translation.h"

namespace cu2cl::tools {
namespace {

std::vector<Path> libraryDirectories(const Arguments& inputs) {
  std::vector<Path> directories;
  for (llvm::StringRef input : inputs) {
    if (input.consume_front("-L")) directories.emplace_back(input.str());
  }
  const std::string implicit = llvm::sys::Process::GetEnv("LIBRARY_PATH").value_or("");
  for (const llvm::StringRef directory : llvm::split(implicit, ':')) {
    if (!directory.empty()) directories.emplace_back(directory.str());
  }
  return directories;
}

/// As with nvcc, a device link does not look into shared libraries.
std::optional<Path> fileOf(llvm::StringRef input, const std::vector<Path>& directories) {
  std::error_code ignored;
  if (!input.consume_front("-l")) {
    return std::filesystem::is_regular_file(input.str(), ignored) ? std::optional<Path>(input.str()) : std::nullopt;
  }
  const std::string name = input.consume_front(":") ? input.str() : "lib" + input.str() + ".a";
  for (const Path& directory : directories) {
    if (is_regular_file(directory / name, ignored)) return directory / name;
  }
  return {};
}

/// Builds often name a library twice.
std::vector<linker::Unit> readUnits(const Arguments& inputs) {
  const std::vector<Path> directories = libraryDirectories(inputs);
  std::vector<linker::Unit> units;
  llvm::StringSet<> seen;
  for (const std::string& input : inputs) {
    const std::optional<Path> file = fileOf(input, directories);
    if (!file) continue;
    llvm::Expected<std::vector<linker::Unit>> found = linker::parseUnits(readSections(*file, kUnitSection));
    if (!found) {
      throw Failure("cannot read the device code in '" + file->string() + "': " + llvm::toString(found.takeError()));
    }
    for (linker::Unit& unit : *found) {
      if (seen.insert(unit.digest).second) units.push_back(std::move(unit));
    }
  }
  return units;
}

}  // namespace

std::string unitNameOf(const NvccCommand& command, const std::string& source) {
  if (!command.relocatable) return {};
  const std::string identity = fullPath(source).string() + quoteCommand(parseOptions(command, source).arguments);
  return llvm::utohexstr(llvm::xxh3_64bits(identity), /*LowerCase=*/true);
}

linker::Result runLinker(llvm::ArrayRef<const linker::Unit*> units, const linker::Options& options) {
  linker::Result result;
  llvm::thread(kStackBytes, [&] { result = linker::linkUnits(units, options); }).join();
  return result;
}

bool linkDeviceCode(const NvccCommand& command, const Arguments& inputs, const Path& scratch, const Path& object) {
  if (command.dryRun) return false;
  const std::vector<linker::Unit> all = readUnits(inputs);
  const std::vector<const linker::Unit*> units = linker::unitsToLink(llvm::to_vector(llvm::make_pointer_range(all)));
  if (units.empty()) return false;
  const linker::Result result = runLinker(units, {.keepGoing = command.keepGoing, .request = requestOf(command)});
  report(result.diagnostics, result.succeeded);
  if (command.keep) keepDeviceCode(result.code, Path(command.keepDirectory) / object.stem() += ".linked");

  writeFile(scratch / "device_link.cpp", embedLink(result.code, units));
  Arguments step = compileCommand(command, Language::Cuda);
  append(step, {"-fPIC", "-w", "-c", scratch / "device_link.cpp", "-o", object});
  runStep(command, step);
  return true;
}

}  // namespace cu2cl::tools
