// Tells a user at a terminal why the program stands still.
#pragma once

#include <chrono>
#include <string_view>
#include <thread>

namespace cu2cl::runtime {

/// Shows the text after a terminal's cursor, which it leaves in place, so that the program's output is not disturbed.
/// An empty text takes it away. Nothing is written to a file or a pipe.
void showStatus(std::string_view text);

/// Lives as long as a kernel is translated or built. Once those have held up the program for a second in all, there is
/// a status line while one lives.
class BuildProgress {
 public:
  BuildProgress();
  BuildProgress(const BuildProgress&) = delete;
  ~BuildProgress();

  /// For a thread that the program does not wait for.
  static void hideInThisThread();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::jthread display_;
};

}  // namespace cu2cl::runtime
