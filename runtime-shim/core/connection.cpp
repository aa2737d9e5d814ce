#include "core/connection.h"

#include "core/disk_cache.h"
#include "core/settings.h"

namespace cu2cl::core {
namespace {

using opencl::cl;

const DiskCache& cache() {
  static const DiskCache& instance = *new DiskCache(settings().cacheDirectory, settings().cacheBytes);
  return instance;
}

opencl::Context makeContext(const opencl::DeviceInfo& device) {
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(device.platform), 0};
  return opencl::Context(cl().CreateContext.create(properties, 1, &device.id, nullptr, nullptr));
}

}  // namespace

Connection::Connection(const opencl::DeviceInfo& device)
    : device_(device), context_(makeContext(device)), serviceQueue_(makeQueue()) {}

opencl::Queue Connection::makeQueue() const {
  return opencl::Queue(cl().CreateCommandQueue.create(context(), device_.id, CL_QUEUE_PROFILING_ENABLE));
}

std::string Connection::cacheKey(const std::string& source, const std::string& options) const {
  return device_.name + '\n' + device_.platformName + '\n' + device_.driverVersion + '\n' + options + '\n' + source;
}

opencl::Program Connection::loadProgram(const std::string& source, const std::string& options) const {
  const std::optional<std::string> binary = cache().load(cacheKey(source, options));
  if (!binary) return nullptr;
  try {
    return opencl::Compiler{context(), device_.id}.fromBinary(*binary, options);
  } catch (const opencl::Error&) {
    return nullptr;  // The driver changed, and its version did not.
  }
}

opencl::Program Connection::buildProgram(const std::string& source, const std::string& options) const {
  if (opencl::Program cached = loadProgram(source, options)) return cached;
  opencl::Program program = opencl::Compiler{context(), device_.id}.fromSource(source, options);
  if (cache().enabled()) cache().store(cacheKey(source, options), opencl::binaryOf(program));
  return program;
}

}  // namespace cu2cl::core
