#include "programs/cl_context.h"

#include "common/settings.h"
#include "programs/disk_cache.h"
#include "programs/progress.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;

opencl::Context makeContext(const targets::Profile& device) {
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(device.platform), 0};
  return opencl::Context(cl().CreateContext.create(properties, 1, &device.id, nullptr, nullptr));
}

}  // namespace

ClContext::ClContext(const targets::Profile& device)
    : device_(device),
      context_(makeContext(device)),
      pointerCalls_(device.usesUsm() ? targets::PointerCalls::ofUsm(device.platform) : targets::PointerCalls::ofSvm()),
      serviceQueue_(get(), device.id, device.quirks.profilingIsCostly),
      mayHaveSpare_(device.quirks.buildsInBackground && settings().specialization == Specialization::WhenHot) {}

std::string ClContext::cacheKey(const ProgramSource& source) const {
  std::string constants;
  for (const auto& [parameter, bytes] : source.constants) constants += '\n' + std::to_string(parameter) + ' ' + *bytes;
  return device_.name + '\n' + device_.platformName + '\n' + device_.driverVersion + '\n' + source.options + '\n' +
         source.entryTakingAddresses + '\n' + std::to_string(source.bounds.maxThreads) + ' ' +
         std::to_string(source.bounds.minBlocks) + '\n' + source.text + constants;
}

opencl::Program ClContext::loadProgram(const ProgramSource& source) const {
  const std::optional<std::string> binary = kernelCache().load(cacheKey(source));
  if (!binary) return nullptr;
  try {
    return device_.driver->load(compiler(), *binary, source.options);
  } catch (const opencl::Error&) {
    return nullptr;  // The driver changed, and its version did not.
  }
}

opencl::Program ClContext::buildProgram(const ProgramSource& source) const {
  if (opencl::Program cached = loadProgram(source)) return cached;
  const BuildProgress progress;
  targets::Driver::Build built = device_.driver->build(compiler(), source, kernelCache().enabled());
  if (!built.binary.empty()) kernelCache().store(cacheKey(source), built.binary);
  return std::move(built.program);
}

opencl::Compiler ClContext::spareCompiler() const {
  if (!spare_) spare_ = makeContext(device_);
  return {spare_.get(), device_.id};
}

opencl::Program ClContext::buildAside(const ProgramSource& source) const {
  if (opencl::Program cached = loadProgram(source)) return cached;
  const std::lock_guard lock(spareMutex_);
  if (!mayHaveSpare_) return buildProgram(source);
  const std::string binary = device_.driver->build(spareCompiler(), source, true).binary;
  kernelCache().store(cacheKey(source), binary);
  return device_.driver->load(compiler(), binary, source.options);
}

opencl::Program ClContext::loadBinaryAside(std::string_view binary) const {
  const std::lock_guard lock(spareMutex_);
  if (mayHaveSpare_) device_.driver->load(spareCompiler(), binary, "");
  return loadBinary(binary);
}

void ClContext::giveUpSpareContext() const {
  if (!mayHaveSpare_.exchange(false)) return;
  const std::lock_guard lock(spareMutex_);
  spare_.reset();
}

int ClContext::registersOf(const opencl::Program& program, const std::string& options) const {
  const std::string binary = opencl::binaryOf(program);
  const std::string topic = "register count " + options + '\n' + binary;
  if (const std::optional<std::string> note = loadNote(topic)) return std::stoi(*note);
  const int registers = device_.driver->registersOf(compiler(), binary, options);
  storeNote(topic, std::to_string(registers));
  return registers;
}

std::optional<std::string> ClContext::loadNote(const std::string& topic) const {
  return kernelCache().load(cacheKey({.options = topic}));
}

void ClContext::storeNote(const std::string& topic, std::string_view note) const {
  kernelCache().store(cacheKey({.options = topic}), note);
}

}  // namespace cu2cl::runtime
