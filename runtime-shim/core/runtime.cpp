#include "core/runtime.h"

#include <cstdlib>

#include "core/device_choice.h"
#include "core/device_properties.h"
#include "core/error.h"
#include "core/launch.h"
#include "core/random_state.h"
#include "core/settings.h"

namespace cu2cl::core {
namespace {

std::atomic<std::deque<Device>*> foundDevices = nullptr;
std::atomic<bool> exiting = false;
thread_local int threadOrdinal = 0;

void finishQuietly(Context& context) {
  for (const std::shared_ptr<Stream>& stream : context.streams().all()) {
    if (stream->isBusy()) opencl::cl().Finish.unchecked(stream->queue());
  }
}

/// A CPU's driver compiles and runs kernels on threads of this process, which would crash as its libraries shut down.
void finishBeforeExit() {
  if (exiting || !foundDevices) return;
  for (Device& device : *foundDevices) {
    Context* context = device.startedContext();
    if (context && (trace() || !context->connection().device().isGpu)) finishQuietly(*context);
  }
}

/// A compiler adds exit handlers as it runs, which come before ours. Only thread-local destructors run earlier still.
__attribute__((constructor)) void watchForExitOfMainThread() {
  struct Watch {
    ~Watch() { finishBeforeExit(); }
  };
  thread_local const Watch watch;
}

void shutDown() {
  finishBeforeExit();
  if (trace()) trace()->write();
  exiting = true;
}

std::deque<Device>& findDevices() {
  const RandomStateGuard guard;
  const std::vector<opencl::DeviceInfo> installed = installedDevices();
  auto& found = *new std::deque<Device>;
  for (std::size_t index : chooseDevices(installed, settings().device))
    found.emplace_back(static_cast<int>(found.size()), installed[index]);
  if (found.empty()) report(explainNoDevice(installed, settings().device));
  trace();  // Its clock starts now.
  foundDevices = &found;
  // Handlers run in reverse, so ours comes before those of the drivers that have just been loaded.
  std::atexit(shutDown);
  return found;
}

}  // namespace

Device::Device(int ordinal, opencl::DeviceInfo info)
    : ordinal_(ordinal), info_(std::move(info)), properties_(propertiesOf(info_)) {}

Context& Device::context() {
  if (Context* started = context_) return *started;
  const std::lock_guard lock(mutex_);
  if (!context_) {
    const RandomStateGuard guard;
    auto context = std::make_unique<Context>(ordinal_, info_);
    preloadKernels(*context);
    context_ = context.release();
  }
  return *context_;
}

void Device::reset() {
  const std::lock_guard lock(mutex_);
  const std::unique_ptr<Context> context(context_.exchange(nullptr));
  if (context) finishQuietly(*context);
  if (trace()) trace()->collect();
  flags = 0;
}

std::deque<Device>& devices() {
  static std::deque<Device>& all = findDevices();
  require(!exiting, cudaErrorCudartUnloading);
  require(!all.empty(), cudaErrorNoDevice);
  return all;
}

Device& deviceAt(int ordinal) {
  require(static_cast<std::size_t>(ordinal) < devices().size(), cudaErrorInvalidDevice);
  return devices()[ordinal];
}

int currentOrdinal() { return threadOrdinal; }

void setCurrentOrdinal(int ordinal) {
  deviceAt(ordinal).context();
  threadOrdinal = ordinal;
}

Context& currentContext() {
  Context& context = deviceAt(threadOrdinal).context();
  context.checkUsable();
  return context;
}

Context* startedContext() {
  std::deque<Device>* found = foundDevices;
  return found && !found->empty() && !exiting ? (*found)[threadOrdinal].startedContext() : nullptr;
}

bool isExiting() { return exiting; }

}  // namespace cu2cl::core
