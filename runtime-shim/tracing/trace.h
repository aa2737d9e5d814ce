// CU2CL_TRACE: kernels, copies and builds in the Chrome trace format.
#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <mutex>

#include "opencl/objects.h"

namespace cu2cl::runtime {

/// What a trace shows for a command.
struct Label {
  const char* category;
  std::string_view name;
};

class Trace {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Trace(std::filesystem::path file) : file_(std::move(file)) {}

  /// Its start and end come from the device.
  void addCommand(Label label, std::uint64_t stream, Clock::time_point queued, opencl::Event event);
  /// A build that has just ended.
  void addBuild(std::string_view name, Clock::time_point start);
  void addTranslation(std::string_view name, Clock::time_point start);
  /// Notes the times of the commands that are complete, and lets go of the rest.
  void collect();
  void write();

 private:
  struct Command {
    const char* category;
    std::string name;
    std::uint64_t stream;
    opencl::Event event;
    Clock::time_point queued;
  };

  void addSpan(std::string_view name, std::string_view category, std::uint64_t track, Clock::time_point start,
               Clock::duration length);
  void addSpan(const Command& command);

  std::filesystem::path file_;
  Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  std::deque<Command> commands_;
  std::string spans_;
};

/// Null unless the user asked for a trace.
Trace* trace();

}  // namespace cu2cl::runtime
