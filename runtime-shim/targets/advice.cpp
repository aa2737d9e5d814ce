#include "targets/advice.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "os/os.h"

namespace cu2cl::targets {
namespace {

namespace fs = std::filesystem;

struct Vendor {
  std::uint32_t id;
  const char* name;
  bool usesRenderNodes;
  const char* remedy;
};

constexpr Vendor kVendors[] = {
    {0x10de, "NVIDIA", false,
     "  Install NVIDIA's driver with its OpenCL part: nvidia-opencl-icd on Debian, libnvidia-compute-VERSION on "
     "Ubuntu.\n"
     "  In a container, /etc/OpenCL/vendors/nvidia.icd must hold the line libnvidia-opencl.so.1.\n"},
    {0x1002, "AMD", true,
     "  Install ROCm's OpenCL (rocm-opencl-icd, or rocm-opencl-runtime from AMD),\n"
     "  or mesa-opencl-icd 25.2 or later. If you set RUSTICL_ENABLE, it must name radeonsi.\n"},
    {0x8086, "Intel", true,
     "  Install intel-opencl-icd, or mesa-opencl-icd 25.2 or later. If you set RUSTICL_ENABLE, it must name iris.\n"},
};

constexpr std::uint32_t kDisplayControllerClass = 0x03;

std::vector<fs::path> entriesOf(const fs::path& directory) {
  std::error_code missing;
  return {fs::directory_iterator(directory, missing), fs::directory_iterator()};
}

std::uint32_t readHexadecimal(const fs::path& file) {
  std::uint32_t value = 0;
  std::ifstream(file) >> std::hex >> value;
  return value;
}

std::set<std::uint32_t> gpuVendors(const fs::path& root) {
  std::set<std::uint32_t> vendors;
  for (const fs::path& device : entriesOf(root / "sys/bus/pci/devices")) {
    if (readHexadecimal(device / "class") >> 16 == kDisplayControllerClass)
      vendors.insert(readHexadecimal(device / "vendor"));
  }
  return vendors;
}

std::vector<fs::path> renderNodes(const fs::path& root) {
  std::vector<fs::path> nodes = entriesOf(root / "dev/dri");
  std::erase_if(nodes, [](const fs::path& node) { return !node.filename().string().starts_with("renderD"); });
  if (std::error_code ignored; fs::exists(root / "dev/kfd", ignored)) nodes.push_back(root / "dev/kfd");
  return nodes;
}

std::string adviseOnAccess(const std::vector<fs::path>& nodes) {
  if (nodes.empty())
    return "  There is no /dev/dri: load the GPU's kernel driver, or give a container /dev/dri and /dev/kfd.\n";
  for (const fs::path& node : nodes) {
    if (!os::canReadAndWrite(node))
      return "  You may not open " + node.string() +
             ": join the render group (sudo usermod -aG render $USER) and log in again.\n";
  }
  return {};
}

}  // namespace

bool hasGpuForMesa(const fs::path& root) {
  if (renderNodes(root).empty()) return false;
  const std::set<std::uint32_t> installed = gpuVendors(root);
  return std::ranges::any_of(
      kVendors, [&](const Vendor& vendor) { return vendor.usesRenderNodes && installed.contains(vendor.id); });
}

std::string adviseOnHiddenGpus(std::span<const Profile> devices, const fs::path& root) {
  const std::set<std::uint32_t> installed = gpuVendors(root);
  const std::vector<fs::path> nodes = renderNodes(root);
  std::string advice;
  for (const Vendor& vendor : kVendors) {
    const auto shows = [&](const Profile& device) {
      return device.isGpu && device.vendorId == vendor.id && device.preference != Preference::LastResort;
    };
    if (!installed.contains(vendor.id) || std::ranges::any_of(devices, shows)) continue;
    advice += std::string("This machine has an ") + vendor.name + " GPU that no usable OpenCL driver shows.\n" +
              vendor.remedy;
    if (vendor.usesRenderNodes) advice += adviseOnAccess(nodes);
  }
  // A GPU that is not on the PCI bus shows only by its device node.
  if (advice.empty() && !nodes.empty() && std::ranges::none_of(devices, &Profile::isGpu)) {
    advice =
        "This machine has a GPU that no OpenCL driver shows.\n"
        "  Install its maker's OpenCL driver, or install mesa-opencl-icd and name its Mesa driver in "
        "RUSTICL_ENABLE.\n" +
        adviseOnAccess(nodes);
  }
  return advice;
}

}  // namespace cu2cl::targets
