// Tells a driver's threads from the program's, by the name that they inherit from the thread that starts them.
#pragma once

#include <sys/prctl.h>

#include <array>

namespace cu2cl::os {

using ThreadName = std::array<char, 16>;

inline constexpr ThreadName kDriverThreadName = {"cu2cl driver"};

/// A signal handler may call it.
inline ThreadName threadName() {
  ThreadName name{};
  prctl(PR_GET_NAME, name.data());
  return name;
}

inline void setThreadName(const ThreadName& name) { prctl(PR_SET_NAME, name.data()); }

inline bool isDriverThread() { return threadName() == kDriverThreadName; }

}  // namespace cu2cl::os
