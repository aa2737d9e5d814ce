#include "tracing/trace.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "common/error.h"
#include "common/settings.h"

namespace cu2cl::runtime {
namespace {

constexpr std::uint64_t kBuildTrack = 0;
constexpr std::size_t kCommandsBeforeCollecting = 4096;

double microseconds(Trace::Clock::duration duration) {
  return std::chrono::duration<double, std::micro>(duration).count();
}

/// False for a command that failed, too: the program hears of that elsewhere.
bool succeeded(const opencl::Event& event) {
  try {
    return event.complete();
  } catch (const opencl::Error&) {
    return false;
  }
}

}  // namespace

void Trace::addSpan(std::string_view name, std::string_view category, std::uint64_t track, Clock::time_point start,
                    Clock::duration length) {
  const nlohmann::ordered_json span = {{"name", name},
                                       {"cat", category},
                                       {"ph", "X"},
                                       {"pid", 1},
                                       {"tid", track},
                                       {"ts", microseconds(start - start_)},
                                       {"dur", microseconds(length)}};
  spans_ += ",\n" + span.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void Trace::addSpan(const Command& command) {
  const auto between = [&](cl_profiling_info first, cl_profiling_info second) {
    const std::uint64_t from = command.event.nanoseconds(first);
    return std::chrono::nanoseconds(std::max(command.event.nanoseconds(second), from) - from);
  };
  addSpan(command.name, command.category, command.stream + 1,
          command.queued + between(CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START),
          between(CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END));
}

void Trace::addCommand(Label label, std::uint64_t stream, Clock::time_point queued, opencl::Event event) {
  const std::lock_guard lock(mutex_);
  commands_.push_back({label.category, std::string(label.name), stream, std::move(event), queued});
  for (; commands_.size() > kCommandsBeforeCollecting && succeeded(commands_.front().event); commands_.pop_front())
    addSpan(commands_.front());
}

void Trace::addBuild(std::string_view name, Clock::time_point start) {
  const std::lock_guard lock(mutex_);
  addSpan(name, "build", kBuildTrack, start, Clock::now() - start);
}

void Trace::addTranslation(std::string_view name, Clock::time_point start) {
  const std::lock_guard lock(mutex_);
  addSpan(name, "translation", kBuildTrack, start, Clock::now() - start);
}

void Trace::collect() {
  const std::lock_guard lock(mutex_);
  for (; !commands_.empty(); commands_.pop_front()) {
    if (succeeded(commands_.front().event)) addSpan(commands_.front());
  }
}

void Trace::write() {
  collect();
  const std::lock_guard lock(mutex_);
  std::ofstream stream(file_);
  stream << R"({"traceEvents":[{"name":"thread_name","ph":"M","pid":1,"tid":0,"args":{"name":"builds"}})" << spans_
         << "\n]}\n";
  stream.close();
  if (!stream) report("cannot write the trace to " + file_.string());
}

Trace* trace() {
  static Trace* const instance = settings().traceFile.empty() ? nullptr : new Trace(settings().traceFile);
  return instance;
}

}  // namespace cu2cl::runtime
