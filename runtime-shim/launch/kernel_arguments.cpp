#include "launch/kernel_arguments.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "common/error.h"
#include "common/round_up.h"
#include "cu2cl/driver/types.h"

namespace cu2cl::runtime {
namespace {

using format::Parameter;

/// A description gives the alignment only of what is not aligned to its size.
std::size_t alignmentOf(const Parameter& parameter, std::size_t size) {
  return parameter.alignment != 0 ? parameter.alignment : size;
}

std::span<const char> bufferIn(void** extra) {
  const char* start = nullptr;
  std::size_t size = 0;
  for (; extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
    require(extra[1] && (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER || extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE));
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      start = static_cast<const char*>(extra[1]);
    } else {
      // Programs point to an `int` as often as to the `size_t` that is asked for.
      std::uint32_t lowHalf = 0;
      std::memcpy(&lowHalf, extra[1], sizeof lowHalf);
      size = lowHalf;
    }
  }
  return {start, start ? size : 0};
}

}  // namespace

std::vector<ArgumentSlot> argumentSlotsOf(const format::Kernel& kernel) {
  std::vector<ArgumentSlot> slots;
  std::size_t end = 0;
  for (const Parameter& parameter : kernel.parameters) {
    if (parameter.kind != Parameter::Kind::Value && parameter.kind != Parameter::Kind::Pointer) break;
    const std::size_t size = parameter.kind == Parameter::Kind::Value ? parameter.size : sizeof(void*);
    const std::size_t alignment = alignmentOf(parameter, size);
    slots.push_back({roundUp(end, alignment), size});
    end = slots.back().offset + size;
  }
  return slots;
}

KernelArguments::KernelArguments(const format::Kernel& kernel, void** addresses, void** extra) {
  const std::vector<ArgumentSlot> slots = argumentSlotsOf(kernel);
  if (slots.empty()) return;
  require((addresses == nullptr) != (extra == nullptr));
  bytes_.resize(slots.back().offset + slots.back().size);
  if (extra) {
    const std::span<const char> buffer = bufferIn(extra);
    require(buffer.size() >= bytes_.size());
    std::copy_n(buffer.begin(), bytes_.size(), bytes_.begin());
  }
  for (const ArgumentSlot& slot : slots) {
    if (addresses) std::memcpy(&bytes_[slot.offset], addresses[addresses_.size()], slot.size);
    addresses_.push_back(&bytes_[slot.offset]);
  }
}

}  // namespace cu2cl::runtime
