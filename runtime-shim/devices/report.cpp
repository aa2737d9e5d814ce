#include "devices/report.h"

#include <algorithm>
#include <sstream>

#include "common/settings.h"
#include "context/device_properties.h"
#include "devices/choice.h"
#include "memory/buffer_addresses.h"
#include "os/driver_calls.h"
#include "programs/warp_probe.h"
#include "targets/advice.h"

namespace cu2cl::runtime {
namespace {

namespace fs = std::filesystem;
using targets::Profile;

std::string describe(const Profile& device) {
  const cudaDeviceProp properties = propertiesOf(device);
  const auto answer = [](bool yes) { return yes ? "yes" : "no"; };
  std::ostringstream text;
  text << "   " << (device.isGpu ? "GPU" : (device.isCpu ? "CPU" : "accelerator")) << " on " << device.platformName
       << ' ' << device.driverVersion << ", shown as compute capability " << properties.major << '.' << properties.minor
       << "\n   " << device.computeUnits << " compute units, " << (device.globalMemory >> 20) << " MiB; blocks of "
       << properties.maxThreadsPerBlock << " threads with " << (properties.sharedMemPerBlockOptin >> 10)
       << " KiB of shared memory\n   double: " << (device.hasDouble ? "yes" : "in software")
       << "; pointers stored in memory: " << answer(device.hasRealAddresses())
       << "; inline PTX: " << answer(device.runsPtx()) << '\n';
  if (device.hasOldCompiler) text << "   its compiler lacks OpenCL C 1.2, so no kernel will build\n";
  return text.str();
}

std::string describeFailedProbes(const Profile& device) {
  if (!device.warpsNeedProbe && !device.mayUseBufferAddresses) return {};
  std::string text;
  try {
    std::optional<ClContext> clContext;
    os::startDriver([&] { clContext.emplace(device); });
    if (const std::string failure = probeWarps(*clContext); !failure.empty())
      text += "   probe failed: warp operations do not work, so they take the slower scheduled form" + failure + '\n';
    if (const std::string failure = probeMatrixCores(*clContext); !failure.empty())
      text += "   probe failed: the matrix cores do not work, so products do without them" + failure + '\n';
    if (device.mayUseBufferAddresses && !BufferAddresses::probe(*clContext))
      text += "   probe failed: buffers have no lasting addresses, so memory is slower to allocate\n";
  } catch (const opencl::Error& error) {
    text += "   probe failed: " + std::string(error.what()) + '\n';
  }
  return text;
}

}  // namespace

DeviceReport reportDevices(const fs::path& root) {
  const std::vector<Profile> devices = installedDevices();
  const std::vector<std::size_t> chosen = devicesInUse(devices);
  std::string text;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    text += std::to_string(i) + ": " + devices[i].name;
    if (const auto found = std::ranges::find(chosen, i); found != chosen.end())
      text += " (CUDA device " + std::to_string(found - chosen.begin()) + ")";
    text += '\n' + describe(devices[i]) + describeFailedProbes(devices[i]);
  }
  if (chosen.empty()) text += explainNoDevice(devices) + '\n';
  if (const std::string advice = targets::adviseOnHiddenGpus(devices, root); !advice.empty()) text += '\n' + advice;
  return {text, !chosen.empty()};
}

}  // namespace cu2cl::runtime
