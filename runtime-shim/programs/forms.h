// Chooses among the forms that the translator has written of a kernel.
#pragma once

#include "programs/device_code.h"
#include "targets/profile.h"

namespace cu2cl::runtime {

/// Those that the device is likely to need. Translating the others would take most of the time.
format::Forms formsFor(const targets::Profile& device);

/// The kernel as the device runs it: with a `scheduledEntry`, a `laneEntry` or a `subGroupEntry` only if that is a form
/// to use, and with that form's parameters.
format::Kernel formFor(const KernelCode& kernel, const targets::Profile& device, targets::Warps warps);

/// Whether the kernel needs `double`, the device lacks it, and there are forms that do without.
bool runsInSoftDouble(const KernelCode& kernel, const targets::Profile& device);

/// Whether it was compiled with `-G`, and the host's debugger can see into the device's kernels.
bool isDebugged(const KernelCode& kernel, const targets::Profile& device);

/// The twin of one of those forms. Throws `std::runtime_error` if it has none.
const std::string& softEntryOf(const format::Kernel& kernel, const std::string& entry);

/// The parameters that take their values from buffers, since the device's arguments have too little room for all.
std::vector<std::size_t> bufferedParameters(const format::Kernel& form, const targets::Profile& device);

}  // namespace cu2cl::runtime
