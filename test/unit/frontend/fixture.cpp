#include "fixture.h"

#include "parse/scratch_folder.h"

namespace cu2cl::test {

Translated translate(const std::string& source, const std::string& unit) {
  const ScratchFolder folder;
  const std::string name = unit + "x.cu";
  folder.write(name, source);
  const parse::Options options = {
      .file = folder.path(name), .arguments = {"-std=c++17"}, .headerDirectory = HEADER_DIRECTORY, .unit = unit};
  Translated result;
  const auto lower = [&](parse::Source& parsed) { result.code = frontend::translateDeviceCode(parsed, {}); };
  result.messages = textOf(parse::parseSource(options, parse::Side::Device, lower).diagnostics);
  return result;
}

}  // namespace cu2cl::test
