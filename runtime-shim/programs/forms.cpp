#include "programs/forms.h"

#include <algorithm>
#include <stdexcept>

#include "common/settings.h"

namespace cu2cl::runtime {
namespace {

using targets::Warps;

/// Checks that are edited into a text reach only the other forms, and a debugger could not show one thread's variables.
bool runsInLanes(const KernelCode& kernel, const targets::Profile& device) {
  if (device.quirks.vectorizesWorkItems && kernel.described().foldingEntry.empty()) return false;
  if ((settings().check && kernel.described().checkedLines.empty()) || isDebugged(kernel, device)) return false;
  return device.runsLanes && !settings().portable && kernel.code->isAsWritten() && !runsInSoftDouble(kernel, device);
}

/// A CPU runs one sub-group after another, and starts work-groups in any order.
bool runsInSubGroups(const KernelCode& kernel, const targets::Profile& device) {
  return kernel.code->isAsWritten() && !(device.isCpu && kernel.described().spins);
}

}  // namespace

format::Forms formsFor(const targets::Profile& device) {
  const Warps warps = settings().portable ? Warps::Scheduled : device.warps;
  return {.inStep = warps == Warps::InLockstep || warps == Warps::InSubGroups,
          .scheduled = warps == Warps::Scheduled || device.runsLanes,
          .lanes = device.runsLanes,
          .softDouble = !device.hasDouble,
          .workArounds = device.quirks.workArounds};
}

format::Kernel formFor(const KernelCode& kernel, const targets::Profile& device, Warps warps) {
  format::Kernel form = kernel.described();
  if (warps == Warps::Independent || (warps == Warps::InLockstep && form.suitsLockstep)) form.scheduledEntry.clear();
  if (warps == Warps::InLockstep && !form.lockstepEntry.empty() && kernel.code->isAsWritten())
    form.entry = form.lockstepEntry;
  if (!runsInLanes(kernel, device)) form.laneEntry.clear();
  if (warps != Warps::InSubGroups || !runsInSubGroups(kernel, device)) form.subGroupEntry.clear();
  if (!form.subGroupEntry.empty()) {
    form.laneEntry.clear();
    form.entry = form.subGroupEntry;
    form.scheduledEntry.clear();
  }
  if (form.branchesWithBarriers > device.quirks.mostBranchesWithBarriers && kernel.code->isAsWritten())
    form.scheduledEntry = form.foldingEntry;
  if (!form.scheduledEntry.empty())
    form.parameters.insert(form.parameters.end(), form.scheduledParameters.begin(), form.scheduledParameters.end());
  return form;
}

bool isDebugged(const KernelCode& kernel, const targets::Profile& device) {
  return kernel.code->description().isForDebugger && !device.quirks.debugOptions.empty();
}

bool runsInSoftDouble(const KernelCode& kernel, const targets::Profile& device) {
  return !device.hasDouble && !kernel.described().softDoubleForms.empty() && kernel.code->isAsWritten();
}

const std::string& softEntryOf(const format::Kernel& kernel, const std::string& entry) {
  const auto found = std::ranges::find(kernel.softDoubleForms, entry, &format::SoftDoubleForm::entry);
  if (found == kernel.softDoubleForms.end()) throw std::runtime_error("'" + entry + "' needs double precision");
  return found->softEntry;
}

std::vector<std::size_t> bufferedParameters(const format::Kernel& form, const targets::Profile& device) {
  // Enough for an address with its offset, and for the padding before a value.
  constexpr std::size_t kSlot = 16;
  const auto roomOf = [&](std::size_t index) { return form.parameters[index].size + kSlot; };
  std::vector<std::size_t> large;
  std::size_t room = 0;
  for (std::size_t i = 0; i < form.parameters.size(); ++i) {
    room += roomOf(i);
    if (form.parameters[i].kind == format::Parameter::Kind::Value && form.parameters[i].size > kSlot)
      large.push_back(i);
  }
  std::ranges::sort(large, {}, [&](std::size_t index) { return std::pair(roomOf(index), index); });
  std::vector<std::size_t> buffered;
  for (; room > device.quirks.mostArgumentBytes && !large.empty(); large.pop_back()) {
    room -= form.parameters[large.back()].size;
    buffered.push_back(large.back());
  }
  return buffered;
}

}  // namespace cu2cl::runtime
