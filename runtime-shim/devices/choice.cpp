#include "devices/choice.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <tuple>

#include "common/error.h"
#include "common/settings.h"
#include "targets/advice.h"

namespace cu2cl::runtime {
namespace {

using opencl::Svm;
using targets::Profile;

struct Hideable {
  std::string_view name;
  void (*hide)(Profile&);
};

constexpr Hideable kHideable[] = {
    {"buffer-addresses", [](Profile& device) { device.mayUseBufferAddresses = false; }},
    {"fine-svm", [](Profile& device) { device.svm = std::min(device.svm, Svm::Coarse); }},
    {"svm", [](Profile& device) { device.svm = Svm::None; }},
    {"usm", [](Profile& device) { device.usm = targets::Usm::None; }},
    {"svm-buffers", [](Profile& device) { device.quirks.copiesBuffersOverSvm = true; }},
    {"generic", [](Profile& device) { device.mayUseGenericSpace = false; }},
    {"double", [](Profile& device) { device.hasDouble = false; }},
    {"large-shared", [](Profile& device) { device.localMemory = std::min<std::uint64_t>(device.localMemory, 65536); }},
    {"sub-groups",
     [](Profile& device) {
       device.warps = device.warps == targets::Warps::InSubGroups ? targets::Warps::Scheduled : device.warps;
     }},
    {"lanes", [](Profile& device) { device.runsLanes = false; }},
    {"after-sm_52", [](Profile& device) { device.ptxCapability = std::min(device.ptxCapability, 52); }},
};

std::string lowered(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

auto merit(const Profile& device) {
  return std::tuple(device.preference != targets::Preference::LastResort, device.isGpu,
                    device.isGpu && !device.integrated, device.preference,
                    std::uint64_t{device.computeUnits} * device.clockMegahertz);
}

bool matches(const Profile& device, std::size_t index, const std::string& word) {
  if (word == "gpu") return device.isGpu;
  if (word == "cpu") return device.isCpu;
  // A number that is too long for an index, such as 4090, is part of a name.
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  if (!word.empty() && word.size() <= 2 && std::ranges::all_of(word, isDigit)) return std::stoul(word) == index;
  return lowered(device.name + ' ' + device.platformName).find(word) != std::string::npos;
}

/// The best match, then the other matches of its kind and driver: one card must not appear twice.
std::vector<std::size_t> chooseByWord(std::span<const Profile> devices, const std::string& word) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    if (matches(devices[i], i, word)) chosen.push_back(i);
  }
  if (chosen.empty()) return chosen;
  std::ranges::sort(chosen, [&](std::size_t a, std::size_t b) {
    return std::pair(merit(devices[b]), a) < std::pair(merit(devices[a]), b);
  });
  const Profile& best = devices[chosen.front()];
  std::erase_if(chosen, [&](std::size_t i) {
    return devices[i].platformName != best.platformName || devices[i].isGpu != best.isGpu;
  });
  return chosen;
}

/// As CUDA's tools write it.
std::string uuidOf(const Profile& device) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "GPU-";
  for (std::size_t i = 0; i < device.uuid.size(); ++i) {
    const auto byte = static_cast<unsigned char>(device.uuid[i]);
    if (i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    text += {kDigits[byte / 16], kDigits[byte % 16]};
  }
  return text;
}

/// The place among `chosen` that an ordinal, or the start of a UUID, names.
std::optional<std::size_t> ordinalNamed(const std::string& word, std::span<const Profile> devices,
                                        std::span<const std::size_t> chosen) {
  if (word.starts_with("GPU-")) {
    const auto isNamed = [&](std::size_t index) { return uuidOf(devices[index]).starts_with(word); };
    if (std::ranges::count_if(chosen, isNamed) != 1) return std::nullopt;
    return std::ranges::find_if(chosen, isNamed) - chosen.begin();
  }
  char* end = nullptr;
  const std::size_t ordinal = std::strtoul(word.c_str(), &end, 10);
  return end != word.c_str() && ordinal < chosen.size() ? std::optional(ordinal) : std::nullopt;
}

}  // namespace

std::vector<Profile> installedDevices(targets::Wanted wanted) {
  std::vector<Profile> devices = targets::installedProfiles(wanted);
  for (const std::string& name : settings().hidden) {
    const auto* found = std::ranges::find(kHideable, name, &Hideable::name);
    if (found != std::end(kHideable)) {
      std::ranges::for_each(devices, found->hide);
      continue;
    }
    std::string message = "ignoring '" + name + "' in CU2CL_HIDE, which takes:";
    for (const Hideable& known : kHideable) message += ' ' + std::string(known.name);
    report(message);
  }
  return devices;
}

std::vector<std::size_t> chooseDevices(std::span<const Profile> devices, std::string_view request) {
  if (request.empty()) return chooseByWord(devices, "");
  std::vector<std::size_t> chosen;
  for (const std::string& word : splitAtCommas(request)) {
    const std::vector<std::size_t> more = chooseByWord(devices, lowered(word));
    if (more.empty()) return {};
    chosen.insert(chosen.end(), more.begin(), more.end());
  }
  return chosen;
}

std::vector<std::size_t> keepVisible(std::span<const Profile> devices, std::span<const std::size_t> chosen,
                                     std::string_view list) {
  if (std::ranges::any_of(chosen, [&](std::size_t index) { return devices[index].quirks.readsVisibleDevices; }))
    return {chosen.begin(), chosen.end()};
  std::vector<std::size_t> visible;
  for (const std::string& word : splitAtCommas(list)) {
    const std::optional<std::size_t> ordinal = ordinalNamed(word, devices, chosen);
    if (!ordinal) break;
    visible.push_back(chosen[*ordinal]);
  }
  return visible;
}

std::vector<std::size_t> devicesInUse(std::span<const Profile> devices) {
  const std::vector<std::size_t> chosen = chooseDevices(devices, settings().device);
  return settings().visibleDevices ? keepVisible(devices, chosen, *settings().visibleDevices) : chosen;
}

std::string explainNoDevice(std::span<const Profile> devices) {
  const std::string& request = settings().device;
  const std::optional<std::string>& visible = settings().visibleDevices;
  if (visible && (visible->empty() || !chooseDevices(devices, request).empty()))
    return "CUDA_VISIBLE_DEVICES=" + *visible + " hides every device";
  if (devices.empty()) {
    const std::string drivers = targets::kDriversToInstall;
    return opencl::cl().loaded
               ? "no OpenCL device was found: install " + drivers
               : "no OpenCL loader (libOpenCL.so.1, or OpenCL.dll) was found: install ocl-icd-libopencl1 and " +
                     drivers;
  }
  std::string line = "no device matches CU2CL_DEVICE=" + request + "; the devices are";
  for (std::size_t i = 0; i < devices.size(); ++i)
    line += (i ? ", " : " ") + std::to_string(i) + ": " + devices[i].name;
  return line;
}

}  // namespace cu2cl::runtime
