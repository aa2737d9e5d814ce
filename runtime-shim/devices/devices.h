// The devices that the program sees, and what each thread has chosen.
#pragma once

#include <deque>

#include "launch/launcher.h"

namespace cu2cl::runtime {

class Device {
 public:
  Device(int ordinal, targets::Profile info);

  const cudaDeviceProp& properties() const { return properties_; }
  /// With the compute capability that the program is told. As in CUDA, that is never below what it was compiled for,
  /// since host code chooses by the one and device code by the other.
  cudaDeviceProp reportedProperties() const;
  /// Starts the device if this is its first use.
  Context& context();
  /// Null if it has not been started.
  Context* startedContext() const { return context_; }
  /// As in CUDA, no other thread may be using the device.
  void reset();

  /// A further context, which shares nothing with the primary one.
  std::unique_ptr<Context> makeContext() const;

  std::atomic<unsigned> flags = 0;

 private:
  int ordinal_;
  targets::Profile info_;
  cudaDeviceProp properties_;
  std::mutex mutex_;
  std::atomic<Context*> context_ = nullptr;  ///< Owned.
};

/// Starts the drivers at first use. With no device it says why, once, and throws `cudaErrorNoDevice`.
std::deque<Device>& devices();
Device& deviceAt(int ordinal);

int currentOrdinal();
void setCurrentOrdinal(int ordinal);
/// Throws the context's sticky error, if it has one.
Context& currentContext();
/// Null unless the thread's device has been started. It starts nothing, and never throws.
Context* startedContext();

/// Whether any call has started the drivers.
bool hasLookedForDevices();

/// The thread's context if that is on the device, and otherwise the device's primary context.
Context& contextOn(int ordinal);
std::vector<Context*> startedContexts();
/// Waits for all its streams. It never throws: a fault is left for the program's next wait to find.
void finishQuietly(Context& context);

/// The same for every context, unless there are no drivers to wait for.
void finishAllQuietly();

/// Names a device's primary context, which the runtime API starts when needed, or one that the driver API created.
struct ContextId {
  std::uint32_t serial = 0;  ///< 0 for a primary context.
  int ordinal = 0;

  auto operator<=>(const ContextId&) const = default;
};

ContextId createContext(int ordinal);
/// No other thread may be using it.
void destroyContext(ContextId id);
/// Throws `cudaErrorContextIsDestroyed` for one that has been.
Context& contextAt(ContextId id);
ContextId idOf(const Context& context);
/// A thread has none until it chooses one, or first needs one.
std::optional<ContextId> threadContext();
void setThreadContext(std::optional<ContextId> id);

/// True once the program is so far into its exit that the drivers may be gone.
bool isExiting();

}  // namespace cu2cl::runtime
