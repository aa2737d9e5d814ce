// What a launch does only for a trace or a profile.
#pragma once

#include <set>

#include "programs/kernel_source.h"
#include "tracing/trace.h"

namespace cu2cl::runtime {

struct NdRange {
  std::array<std::size_t, 3> global;
  std::array<std::size_t, 3> local;
};

/// Its place, the form that runs, and hints on why that may be slow.
LaunchDetails describeForm(const KernelCode& kernel, const format::Kernel& form, Variant variant,
                           const targets::Profile& device);

/// Some drivers compile a kernel within its first launch of each shape, and count that as its time. Builds for them
/// take a last argument that makes the kernel return at once.
class Rehearsals {
 public:
  /// The other arguments must be set. Leaves the build ready for the true launch.
  void rehearse(cl_kernel build, cl_uint argumentCount, const NdRange& range, std::string_view name,
                const ClContext& clContext);

 private:
  std::set<std::tuple<cl_kernel, std::array<std::size_t, 3>, bool>> done_;
};

}  // namespace cu2cl::runtime
