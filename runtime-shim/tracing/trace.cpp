#include "tracing/trace.h"

#include <atomic>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/error.h"
#include "common/settings.h"

namespace cu2cl::runtime {
namespace {

using Json = nlohmann::ordered_json;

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

std::string textOf(const Json& event) { return event.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json argumentsOf(const Label& label) {
  const LaunchDetails* launch = label.launch;
  if (launch == nullptr) return label.bytes != 0 ? Json{{"bytes", label.bytes}} : Json::object();
  return {{"source", launch->location},
          {"form", launch->form},
          {"grid", launch->grid},
          {"block", launch->block},
          {"sharedBytes", launch->sharedBytes}};
}

}  // namespace

void Trace::addSpan(const Label& label, const std::string& track, Clock::time_point start, Clock::duration length) {
  summary_.add(label, length);
  if (file_.empty()) return;
  const Json span = {{"name", label.name},
                     {"cat", label.category},
                     {"ph", "X"},
                     {"pid", 1},
                     {"tid", tracks_.emplace(track, tracks_.size()).first->second},
                     {"ts", microseconds(start - start_)},
                     {"dur", microseconds(length)},
                     {"args", argumentsOf(label)}};
  spans_ += ",\n" + textOf(span);
}

void Trace::addSpan(const Command& command) {
  const auto between = [&](cl_profiling_info first, cl_profiling_info second) {
    const std::uint64_t from = command.event.nanoseconds(first);
    return std::chrono::nanoseconds(std::max(command.event.nanoseconds(second), from) - from);
  };
  addSpan({command.category, command.name, command.bytes, command.launch ? &*command.launch : nullptr},
          "stream " + std::to_string(command.stream),
          command.queued + between(CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START),
          between(CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END));
}

void Trace::addCommand(Label label, std::uint64_t stream, Clock::time_point queued, opencl::Event event) {
  const std::lock_guard lock(mutex_);
  commands_.push_back({label.category, std::string(label.name), label.bytes,
                       label.launch ? std::optional(*label.launch) : std::nullopt, stream, std::move(event), queued});
  for (; commands_.size() > kCommandsBeforeCollecting && succeeded(commands_.front().event); commands_.pop_front())
    addSpan(commands_.front());
}

void Trace::addBuild(std::string_view name, Clock::time_point start) {
  const std::lock_guard lock(mutex_);
  addSpan({"build", name}, "builds", start, Clock::now() - start);
}

void Trace::addTranslation(std::string_view name, Clock::time_point start) {
  const std::lock_guard lock(mutex_);
  addSpan({"translation", name}, "builds", start, Clock::now() - start);
}

void Trace::addRange(std::string_view name, Clock::time_point start) {
  static std::atomic<int> threads = 0;
  thread_local const int thread = ++threads;
  const std::lock_guard lock(mutex_);
  addSpan({"range", name}, "NVTX, thread " + std::to_string(thread), start, Clock::now() - start);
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
  if (!file_.empty()) writeFile();
  if (printsProfile_) report("profile\n" + summary_.table());
}

void Trace::writeFile() {
  std::ofstream stream(file_);
  const char* separator = R"({"traceEvents":[)";
  for (const auto& [name, number] : tracks_) {
    const Json track = {{"name", "thread_name"}, {"ph", "M"}, {"pid", 1}, {"tid", number}, {"args", {{"name", name}}}};
    stream << std::exchange(separator, ",\n") << textOf(track);
  }
  stream << spans_ << "\n]}\n";
  stream.close();
  if (!stream) report("cannot write the trace to " + file_.string());
}

Trace* trace() {
  static Trace* const instance = settings().traceFile.empty() && !settings().profile
                                     ? nullptr
                                     : new Trace(settings().traceFile, settings().profile);
  return instance;
}

}  // namespace cu2cl::runtime
