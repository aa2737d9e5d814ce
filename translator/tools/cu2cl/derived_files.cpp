#include "tools/cu2cl/derived_files.h"

#include <llvm/Support/thread.h>

#include "device/library.h"
#include "reader/read_module.h"
#include "tools/common/failure.h"
#include "tools/common/messages.h"
#include "tools/common/translation.h"

namespace cu2cl::tools {
namespace {

constexpr const char* kDescriptionSuffix = ".module.json";

format::Description originalDescriptionOf(const Path& source) {
  Path path = source.parent_path() / kDerivedFolder / (source.stem() += kDescriptionSuffix);
  // An earlier release wrote it beside the source.
  if (!exists(path)) path = source.parent_path() / path.filename();
  std::string fault;
  std::optional<format::Description> description = format::fromJson(readFile(path), fault);
  if (!description) throw Failure("cannot read '" + path.string() + "': " + fault);
  return std::move(*description);
}

}  // namespace

Files derivedFiles(const pipeline::OpenClCode& device, const Path& base) {
  return {{Path(base) += ".cl", device.source},
          {Path(base) += ".scheduled.cl", device.scheduledSource},
          {Path(base) += kDescriptionSuffix, format::toJson(device.description)}};
}

void derive(const Path& source, const Path& folder) {
  const reader::Input input = {source, readFile(source), device::librarySource(), originalDescriptionOf(source)};
  const Path base = folder / source.stem();
  if (exists(base.parent_path()) && equivalent(fullPath(source).parent_path(), folder))
    throw Failure("'" + source.string() + "' would be replaced; choose another folder with -o");
  reader::Result result;
  llvm::thread(kStackBytes, [&] { result = reader::readModule(input); }).join();
  report(result.diagnostics, result.code.has_value());
  for (const auto& [path, text] : derivedFiles(result.code.value(), base)) writeFile(path, text);
}

}  // namespace cu2cl::tools
