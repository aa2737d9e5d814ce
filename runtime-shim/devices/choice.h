// Which OpenCL devices a program sees, and in what order.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "targets/installed.h"

namespace cu2cl::runtime {

/// The machine's devices, less the abilities that CU2CL_HIDE names.
std::vector<targets::Profile> installedDevices(targets::Wanted wanted = targets::Wanted::All);

/// Indices into `devices`, in CUDA's order, for `request` as CU2CL_DEVICE gives it. Empty if any part of it matches
/// nothing.
std::vector<std::size_t> chooseDevices(std::span<const targets::Profile> devices, std::string_view request);

/// Those of `chosen` that `list` names, as CUDA_VISIBLE_DEVICES gives it. As in CUDA, it ends at its first bad entry.
std::vector<std::size_t> keepVisible(std::span<const targets::Profile> devices, std::span<const std::size_t> chosen,
                                     std::string_view list);

/// What both of those variables leave.
std::vector<std::size_t> devicesInUse(std::span<const targets::Profile> devices);

/// One line on why that is nothing, and what to do.
std::string explainNoDevice(std::span<const targets::Profile> devices);

}  // namespace cu2cl::runtime
