// cu2cl-devices: asks the OpenCL drivers on behalf of cu2cl. Drivers bring their own LLVM, which cannot share a process
// with the translator's.
//
//   cu2cl-devices       prints the list of devices
//   cu2cl-devices FILE  writes the shared memory, features and name of the device that a program would use, a line each
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "core/device_choice.h"
#include "core/device_report.h"

namespace cu2cl::driver {
namespace {

bool listDevices() {
  const core::DeviceReport report = core::reportDevices();
  std::cout << report.text;
  return report.hasDevice;
}

bool describePresentDevice(const char* file) {
  const std::vector<opencl::DeviceInfo> devices = core::installedDevices();
  const std::vector<size_t> chosen = core::devicesInUse(devices);
  if (chosen.empty()) return false;
  const opencl::DeviceInfo& device = devices[chosen.front()];
  std::ofstream out(file);
  out << device.localMemory << '\n';
  if (device.hasDouble) out << "double ";
  if (device.driver == opencl::Driver::Nvidia) out << "inline-ptx ";
  if (device.svm != opencl::Svm::None || device.mayUseBufferAddresses) out << "stored-pointers ";
  out << '\n' << device.name << std::flush;
  return out.good();
}

}  // namespace
}  // namespace cu2cl::driver

int main(int argc, char** argv) {
  const bool hasDevice = argc > 1 ? cu2cl::driver::describePresentDevice(argv[1]) : cu2cl::driver::listDevices();
  return hasDevice ? EXIT_SUCCESS : EXIT_FAILURE;
}
