#include "core/connection.h"

#include <random>

#include "core/disk_cache.h"
#include "core/ptx_edits.h"
#include "core/settings.h"
#include "opencl/pocl_cache.h"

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
    : device_(device), context_(makeContext(device)), serviceQueue_(context(), device) {}

std::string Connection::cacheKey(const Recipe& recipe) const {
  return device_.name + '\n' + device_.platformName + '\n' + device_.driverVersion + '\n' + recipe.options + '\n' +
         recipe.entryTakingAddresses + '\n' + recipe.source;
}

/// PoCL compiles a kernel once more to give its binary. For a large or scheduled one, its own cache must do.
static bool isWorthKeeping(const opencl::DeviceInfo& device, const Recipe& recipe) {
  constexpr std::size_t kLargeSource = 96 << 10;
  return device.driver != opencl::Driver::Pocl || (!recipe.isScheduled && recipe.source.size() < kLargeSource);
}

opencl::Program Connection::loadProgram(const Recipe& recipe) const {
  const std::optional<std::string> binary = cache().load(cacheKey(recipe));
  if (!binary) return nullptr;
  if (device_.driver == opencl::Driver::Pocl) opencl::checkPoclCacheOf(*binary);
  try {
    return opencl::Compiler{context(), device_.id}.fromBinary(*binary, recipe.options);
  } catch (const opencl::Error&) {
    return nullptr;  // The driver changed, and its version did not.
  }
}

opencl::Program Connection::buildProgram(const Recipe& recipe) const {
  if (opencl::Program cached = loadProgram(recipe)) return cached;
  if (device_.driver == opencl::Driver::Pocl) opencl::checkWholePoclCache();
  const opencl::Compiler compiler{context(), device_.id};
  const bool isNvidia = device_.driver == opencl::Driver::Nvidia;
  opencl::Program program =
      compiler.fromSource(isNvidia ? hideOwnInstructions(recipe.source) : recipe.source, recipe.options);
  if (isNvidia) {
    const std::string built = opencl::binaryOf(program);
    std::string ptx = targetOwnArchitecture(built);
    if (const std::string& entry = recipe.entryTakingAddresses; !entry.empty())
      ptx = placeDynamicShared(hidePointerParameters(std::move(ptx), entry), entry);
    if (ptx != built) program = compiler.fromBinary(ptx, recipe.options);
    cache().store(cacheKey(recipe), ptx);
  } else if (cache().enabled() && isWorthKeeping(device_, recipe)) {
    cache().store(cacheKey(recipe), opencl::binaryOf(program));
  }
  return program;
}

std::optional<int> Connection::registersOf(const opencl::Program& program, const std::string& options) const {
  const std::string ptx = opencl::binaryOf(program).c_str();
  const std::string topic = "registers " + options + '\n' + ptx;
  std::optional<std::string> log = loadNote(topic);
  if (!log) {
    // Only the assembler's log tells, and there is none for a text that is in the driver's own cache.
    const std::string fresh = ptx + "\n// " + std::to_string(std::random_device()()) + '\n';
    log = opencl::buildLogOf(opencl::Compiler{context(), device_.id}.fromBinary(fresh, options + " -cl-nv-verbose"),
                             device_.id);
    storeNote(topic, *log);
  }
  constexpr std::string_view kBefore = ": Used ";
  const std::size_t found = log->find(kBefore);
  if (found == std::string::npos) return std::nullopt;
  return std::atoi(log->c_str() + found + kBefore.size());
}

std::optional<std::string> Connection::loadNote(const std::string& topic) const {
  return cache().load(cacheKey({.options = topic}));
}

void Connection::storeNote(const std::string& topic, std::string_view note) const {
  cache().store(cacheKey({.options = topic}), note);
}

}  // namespace cu2cl::core
