#include "targets/driver.h"

namespace cu2cl::targets {

Multiprocessor Driver::multiprocessor(const Profile& device) const {
  constexpr std::size_t kKibibyte = 1024;
  const std::size_t shared = std::min<std::size_t>(device.localMemory / kKibibyte, 227) * kKibibyte;
  return {.threads = 2048, .blocks = 32, .sharedBytes = shared, .sharedBytesPerBlock = shared};
}

Driver::Build Driver::build(const opencl::Compiler& compiler, const ProgramSource& source, bool wantsBinary) const {
  Build built{compiler.fromSource(source.text, source.options)};
  if (wantsBinary) built.binary = opencl::binaryOf(built.program);
  return built;
}

opencl::Program Driver::load(const opencl::Compiler& compiler, std::string_view binary,
                             const std::string& options) const {
  return compiler.fromBinary(binary, options);
}

}  // namespace cu2cl::targets
