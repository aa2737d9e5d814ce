#include "devices/devices.h"

#include <cstdlib>

#include "common/error.h"
#include "common/forks.h"
#include "common/settings.h"
#include "context/device_properties.h"
#include "context/process.h"
#include "devices/choice.h"
#include "launch/specializer.h"
#include "os/driver_calls.h"
#include "os/os.h"

namespace cu2cl::runtime {
namespace {

std::atomic<std::deque<Device>*> foundDevices = nullptr;
std::atomic<bool> exiting = false;
thread_local std::optional<ContextId> chosen;

struct CreatedContexts {
  std::mutex mutex;
  std::uint32_t latestSerial = 0;
  std::map<ContextId, std::unique_ptr<Context>> byId;
};

CreatedContexts& created() {
  static CreatedContexts& instance = *new CreatedContexts;
  return instance;
}

/// Null unless it has been started, and has not ended.
Context* find(ContextId id) {
  if (id.serial == 0) return (*foundDevices)[id.ordinal].startedContext();
  const std::lock_guard lock(created().mutex);
  const auto found = created().byId.find(id);
  return found == created().byId.end() ? nullptr : found->second.get();
}

void end(std::unique_ptr<Context> context) {
  if (context) {
    context->launcher().preloader().finish();
    finishQuietly(*context);
  }
  if (trace()) trace()->collect();
}

bool hasDrivers() { return foundDevices && !foundDevices.load()->empty() && !exiting && !isForkedChild(); }

/// A CPU's driver compiles and runs kernels on threads of this process, which would crash as its libraries shut down.
void finishBeforeExit() {
  if (!hasDrivers()) return;
  for (Context* context : startedContexts()) {
    context->launcher().preloader().finish();
    if (trace() || !context->clContext().device().isGpu) finishQuietly(*context);
  }
  Chain::stopTimer();
  Specializer::finishAll();
}

/// A compiler adds exit handlers as it runs, which come before ours. Only thread-local destructors run earlier still.
struct ExitWatch {
  ~ExitWatch() { finishBeforeExit(); }
};

__attribute__((constructor)) void watchForExitFromLoading() {
  if (!os::isMainThread()) return;
  thread_local const ExitWatch watch;
}

/// Any thread may be the one that loads the runtime. And a driver's own thread-local objects must outlive a watch.
void watchForExitOfMainThread() {
  if (!os::isMainThread()) return;
  thread_local const ExitWatch watch;
}

void shutDown() {
  finishBeforeExit();
  if (trace() && !isForkedChild()) trace()->write();
  exiting = true;
}

std::deque<Device>& findDevices() {
  admitClient(nullptr);
  requireUsableProcess();
  const bool wantsBest = settings().device.empty() || settings().device == "gpu";
  const std::vector<targets::Profile> installed =
      installedDevices(wantsBest ? targets::Wanted::Best : targets::Wanted::All);
  auto& found = *new std::deque<Device>;
  for (std::size_t index : devicesInUse(installed))
    found.emplace_back(static_cast<int>(found.size()), installed[index]);
  if (found.empty()) report(explainNoDevice(installed));
  trace();  // Its clock starts now.
  foundDevices = &found;
  noteDriversStarted();
  // Handlers run in reverse, so ours comes before those of the drivers that have just been loaded.
  std::atexit(shutDown);
  return found;
}

}  // namespace

Device::Device(int ordinal, targets::Profile info)
    : ordinal_(ordinal), info_(std::move(info)), properties_(propertiesOf(info_)) {}

cudaDeviceProp Device::reportedProperties() const {
  if (info_.runsPtx()) return properties_;
  cudaDeviceProp reported = properties_;
  const auto compiledFor = static_cast<int>(registry().newestArchitecture() / 10);
  const int capability = std::max(10 * reported.major + reported.minor, compiledFor);
  reported.major = capability / 10;
  reported.minor = capability % 10;
  return reported;
}

Context& Device::context() {
  if (Context* started = context_) return *started;
  const std::lock_guard lock(mutex_);
  if (!context_) {
    std::unique_ptr<Context> context = makeContext();
    context->launcher().preloader().start();
    context_ = context.release();
  }
  return *context_;
}

std::unique_ptr<Context> Device::makeContext() const {
  std::unique_ptr<Context> context;
  os::startDriver([&] { context = std::make_unique<Context>(ordinal_, info_); });
  context->setLauncher(std::make_shared<Launcher>(*context));
  // Only now, or the handlers that it displaces could be the driver's.
  if (info_.isCpu) KernelsInFlight::watchForFaultsInProcess();
  if (info_.quirks.abortsAtFault) KernelsInFlight::watchForAbort();
  return context;
}

void Device::reset() {
  const std::lock_guard lock(mutex_);
  end(std::unique_ptr<Context>(context_.exchange(nullptr)));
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

int currentOrdinal() { return chosen ? chosen->ordinal : 0; }

void setCurrentOrdinal(int ordinal) {
  deviceAt(ordinal).context();
  watchForExitOfMainThread();
  chosen = {.ordinal = ordinal};
}

Context& currentContext() {
  if (!chosen) setCurrentOrdinal(0);
  Context& context = contextAt(chosen.value_or(ContextId{}));
  context.checkUsable();
  return context;
}

Context* startedContext() { return hasDrivers() ? find(chosen.value_or(ContextId{})) : nullptr; }

Context& contextOn(int ordinal) { return ordinal == currentOrdinal() ? currentContext() : deviceAt(ordinal).context(); }

std::vector<Context*> startedContexts() {
  std::vector<Context*> contexts;
  for (const Device& device : devices()) {
    if (Context* primary = device.startedContext()) contexts.push_back(primary);
  }
  const std::lock_guard lock(created().mutex);
  for (const auto& [id, context] : created().byId) contexts.push_back(context.get());
  return contexts;
}

void finishQuietly(Context& context) {
  for (const std::shared_ptr<Stream>& stream : context.streams().all()) {
    try {
      stream->finish();
    } catch (const opencl::Error&) {
      continue;
    }
  }
}

void finishAllQuietly() {
  if (!hasDrivers()) return;
  for (Context* context : startedContexts()) finishQuietly(*context);
}

ContextId createContext(int ordinal) {
  std::unique_ptr<Context> context = deviceAt(ordinal).makeContext();
  const std::lock_guard lock(created().mutex);
  return created().byId.emplace(ContextId{++created().latestSerial, ordinal}, std::move(context)).first->first;
}

void destroyContext(ContextId id) {
  std::unique_lock lock(created().mutex);
  auto removed = created().byId.extract(id);
  lock.unlock();
  if (removed) end(std::move(removed.mapped()));
}

Context& contextAt(ContextId id) {
  Device& device = deviceAt(id.ordinal);
  Context* context = id.serial == 0 ? &device.context() : find(id);
  require(context != nullptr, cudaErrorContextIsDestroyed);
  return *context;
}

ContextId idOf(const Context& context) {
  const std::lock_guard lock(created().mutex);
  for (const auto& [id, each] : created().byId) {
    if (each.get() == &context) return id;
  }
  return {.ordinal = context.ordinal()};
}

bool hasLookedForDevices() { return foundDevices != nullptr; }

std::optional<ContextId> threadContext() { return chosen; }

void setThreadContext(std::optional<ContextId> id) { chosen = id; }

bool isExiting() { return exiting; }

}  // namespace cu2cl::runtime
