// A driver runs in the program's process, and its compiler treats that as its own. These keep the two apart.
#pragma once

#include <cstddef>
#include <functional>

namespace cu2cl::os {

/// While it lives, `rand()` in this thread leaves the program's sequence alone. It costs next to nothing.
class OwnRandomNumbers {
 public:
  OwnRandomNumbers();
  OwnRandomNumbers(const OwnRandomNumbers&) = delete;
  ~OwnRandomNumbers();
};

/// Runs `call`, which may compile. The program keeps its `rand()` sequence, its signal handlers and its
/// floating-point environment.
void callDriver(const std::function<void()>& call);

/// The same, for a call that may start the driver's threads. They get large stacks, and none of the program's signals.
void startDriver(const std::function<void()>& call);

/// Runs a compiler of our own, and waits for it. It has such a stack, the "C" locale and the default floating-point
/// environment, whatever the calling thread has.
void callOnOwnThread(const std::function<void()>& call);

/// The size of those stacks, on which a CPU's driver keeps the private memory of a whole block.
std::size_t driverStackBytes();

/// A CPU's driver may count on a signal handler to survive a kernel's division by zero. This puts it in front of
/// whatever handler the program has now, for the driver's threads alone.
void expectDivisionByZero();

}  // namespace cu2cl::os
