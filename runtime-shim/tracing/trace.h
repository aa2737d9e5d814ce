// CU2CL_TRACE and CU2CL_PROFILE: kernels, copies, builds and NVTX's ranges, in the Chrome trace format or summed.
#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>

#include "opencl/objects.h"
#include "tracing/summary.h"

namespace cu2cl::runtime {

class Trace {
 public:
  using Clock = std::chrono::steady_clock;

  /// `file` is empty for a profile alone.
  Trace(std::filesystem::path file, bool printsProfile) : file_(std::move(file)), printsProfile_(printsProfile) {}

  /// Its start and end come from the device.
  void addCommand(Label label, std::uint64_t stream, Clock::time_point queued, opencl::Event event);
  /// A build that has just ended.
  void addBuild(std::string_view name, Clock::time_point start);
  void addTranslation(std::string_view name, Clock::time_point start);
  /// One of the calling thread's that has just ended.
  void addRange(std::string_view name, Clock::time_point start);
  /// Notes the times of the commands that are complete, and lets go of the rest.
  void collect();
  void write();

 private:
  struct Command {
    const char* category;
    std::string name;
    std::size_t bytes;
    std::optional<LaunchDetails> launch;
    std::uint64_t stream;
    opencl::Event event;
    Clock::time_point queued;
  };

  void addSpan(const Label& label, const std::string& track, Clock::time_point start, Clock::duration length);
  void addSpan(const Command& command);
  void writeFile();

  std::filesystem::path file_;
  bool printsProfile_;
  Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  std::deque<Command> commands_;
  std::map<std::string, std::size_t> tracks_ = {{"builds", 0}};
  std::string spans_;
  Summary summary_;
};

/// Null unless the user asked for a trace or a profile.
Trace* trace();

}  // namespace cu2cl::runtime
