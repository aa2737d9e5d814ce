#include "opencl/objects.h"

#include "os/driver_calls.h"

namespace cu2cl::opencl {
namespace {

Program build(Program program, cl_device_id device, const std::string& options) {
  cl_int status = CL_SUCCESS;
  os::callDriver(
      [&] { status = cl().BuildProgram.unchecked(program.get(), 1, &device, options.c_str(), nullptr, nullptr); });
  if (status == CL_SUCCESS) return program;
  std::string log = buildLogOf(program, device);
  throw BuildError(status, std::move(log), std::move(program));
}

Event flushed(const auto& enqueue, cl_command_queue queue) {
  cl_event raw = nullptr;
  enqueue(queue, 0, nullptr, &raw);
  Event event(raw);
  cl().Flush(queue);
  return event;
}

}  // namespace

Event Event::marker(cl_command_queue queue) { return flushed(cl().EnqueueMarkerWithWaitList, queue); }

Event Event::barrier(cl_command_queue queue) { return flushed(cl().EnqueueBarrierWithWaitList, queue); }

bool Event::complete() const {
  if (!event_) return true;
  cl_int status = CL_COMPLETE;
  cl().GetEventInfo(get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  if (status < 0) throw Error("a queued command", status);
  return status == CL_COMPLETE;
}

void Event::wait() const {
  if (cl_event raw = get()) cl().WaitForEvents(1, &raw);
}

std::uint64_t Event::nanoseconds(cl_profiling_info moment) const {
  cl_ulong time = 0;
  cl().GetEventProfilingInfo(get(), moment, sizeof time, &time, nullptr);
  return time;
}

std::string BuildError::binary() const {
  try {
    return binaryOf(*program_);
  } catch (const Error&) {
    return {};
  }
}

Program Compiler::fromSource(std::string_view source, const std::string& options) const {
  const char* text = source.data();
  const std::size_t size = source.size();
  return build(Program(cl().CreateProgramWithSource.create(context, 1, &text, &size)), device, options);
}

Program Compiler::fromBinary(std::string_view binary, const std::string& options) const {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  return build(Program(cl().CreateProgramWithBinary.create(context, 1, &device, &size, &bytes, nullptr)), device,
               options);
}

std::string buildLogOf(const Program& program, cl_device_id device) {
  return queryText(cl().GetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG);
}

std::string binaryOf(const Program& program) {
  std::size_t size = 0;
  // Some drivers compile only now.
  os::callDriver([&] { cl().GetProgramInfo(program.get(), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr); });
  std::string binary(size, '\0');
  char* bytes = binary.data();
  cl().GetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr);
  return binary;
}

}  // namespace cu2cl::opencl
