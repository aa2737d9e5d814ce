#include "launch/traced_launches.h"

#include <algorithm>

#include "common/settings.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;

std::string whyScheduled(const KernelCode& kernel, const format::Kernel& form, const targets::Profile& device) {
  if (settings().portable) return "CU2CL_PORTABLE";
  if (isDebugged(kernel, device)) return "-G";
  if (device.runsLanes && !form.laneObstacle.empty()) return form.laneObstacle;
  if (form.scheduledEntry.empty()) return "a block that is larger than the device's work-groups";
  return form.lockstepObstacle.empty() ? "warps or barriers that the driver lacks" : form.lockstepObstacle;
}

}  // namespace

LaunchDetails describeForm(const KernelCode& kernel, const format::Kernel& form, Variant variant,
                           const targets::Profile& device) {
  LaunchDetails details{.location = form.location, .form = "plain"};
  if (variant.isInLanes) {
    details.form = "lane";
  } else if (!form.scheduledEntry.empty() || (variant.parts > 1 && !form.foldingEntry.empty())) {
    details.form = "scheduled";
    details.hints.push_back("runs as a state machine because of " + whyScheduled(kernel, form, device));
  } else if (!form.subGroupEntry.empty()) {
    details.form = "sub-group";
  }
  if (runsInSoftDouble(kernel, device)) details.hints.emplace_back("computes with double in software");
  return details;
}

void Rehearsals::rehearse(cl_kernel build, cl_uint argumentCount, const NdRange& range, std::string_view name,
                          const ClContext& clContext) {
  // A small grid gets a build of its own.
  constexpr std::size_t kSmallGrid = 65535;
  if (!done_.emplace(build, range.local, std::ranges::max(range.global) < kSmallGrid).second) return;
  cl_uint taken = 0;
  cl().GetKernelInfo(build, CL_KERNEL_NUM_ARGS, sizeof taken, &taken, nullptr);
  if (taken == argumentCount) return;
  const Trace::Clock::time_point start = Trace::Clock::now();
  opencl::setArgument<cl_int>(build, argumentCount, 1);
  cl().EnqueueNDRangeKernel(clContext.serviceQueue(), build, 3, nullptr, range.global.data(), range.local.data(), 0,
                            nullptr, nullptr);
  cl().Finish(clContext.serviceQueue());
  opencl::setArgument<cl_int>(build, argumentCount, 0);
  trace()->addBuild(name, start);
}

}  // namespace cu2cl::runtime
