// Which kernels to name when one of them faults.
#pragma once

#include <array>
#include <atomic>
#include <list>
#include <mutex>
#include <string>
#include <string_view>

namespace cu2cl::runtime {

/// The kernels given to one stream since it was last known to be idle, each once, in order of launch.
/// The names are copied to fixed storage, which a signal handler can read.
class KernelsInFlight {
 public:
  KernelsInFlight();
  KernelsInFlight(const KernelsInFlight&) = delete;
  ~KernelsInFlight();

  void add(std::string_view name);
  void clear();

  /// An indented line, after a line break; nothing if there are no kernels.
  std::string describe();

  /// From now on, says which kernels were in flight when one faults. On a CPU that ends the process.
  static void watchForFaultsInProcess();
  /// The same, for a driver that aborts the process.
  static void watchForAbort();

 private:
  static constexpr std::size_t kMostNames = 8;

  template <class Write>
  void describeTo(Write write) const;
  static void reportFault(const void* address);
  static void reportAbort();

  std::mutex mutex_;
  std::atomic<const void*> latest_ = nullptr;  ///< Only compared, to spare a repeated launch the lock.
  std::array<std::array<char, 120>, kMostNames> names_{};
  std::atomic<std::size_t> count_ = 0;  ///< One more than fit, if there were others.
  std::list<const KernelsInFlight*>::iterator place_;
};

}  // namespace cu2cl::runtime
