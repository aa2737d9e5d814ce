#include "targets/installed.h"

#include "os/driver_calls.h"
#include "targets/driver.h"
#include "targets/lone_gpu_driver.h"

namespace cu2cl::targets {
namespace {

struct Platform {
  std::string_view name;
  const Driver& (*driver)();
  bool isOnlyForGpus = false;
};

constexpr Platform kPlatforms[] = {
    {"AMD Accelerated Parallel Processing", amdDriver, true},
    {"Intel(R) OpenCL", intelCpuDriver},
    {"Intel(R) OpenCL Graphics", intelGpuDriver},
    {"Intel(R) OpenCL HD Graphics", intelGpuDriver},
    {"NVIDIA CUDA", nvidiaDriver},
    {"Oclgrind", oclgrindDriver},
    {"Portable Computing Language", poclDriver},
    {"rusticl", rusticlDriver},
};

class OtherDriver final : public Driver {};

const Driver& driverOf(const opencl::DeviceInfo& device) {
  static constexpr OtherDriver kOther;
  for (const Platform& platform : kPlatforms) {
    if (platform.name == device.platformName && (device.isGpu || !platform.isOnlyForGpus)) return platform.driver();
  }
  return kOther;
}

}  // namespace

Profile profileOf(const opencl::DeviceInfo& device) {
  Profile profile{device, &driverOf(device)};
  profile.driver->describe(profile);
  if (profile.hasOldCompiler) profile.preference = Preference::LastResort;
  return profile;
}

std::vector<Profile> installedProfiles(Wanted wanted) {
  for (const Platform& platform : kPlatforms) platform.driver().prepareToLoad();
  std::vector<Profile> profiles;
  os::startDriver([&] {
    if (wanted == Wanted::Best) preferLoneGpuDriver();
    for (const opencl::DeviceInfo& device : opencl::listDevices()) {
      const Profile& profile = profiles.emplace_back(profileOf(device));
      profile.driver->prepareToBuild(profile);
    }
  });
  return profiles;
}

}  // namespace cu2cl::targets
