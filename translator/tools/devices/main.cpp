// cu2cl-devices: asks the OpenCL drivers on behalf of cu2cl. Drivers bring their own LLVM, which cannot share a process
// with the translator's.
//
//   cu2cl-devices       prints the list of devices
//   cu2cl-devices FILE  writes the shared memory, features and name of the device that a program would use, a line each
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "devices/choice.h"
#include "devices/report.h"

namespace cu2cl::tools {
namespace {

bool listDevices() {
  const runtime::DeviceReport report = runtime::reportDevices();
  std::cout << report.text;
  return report.hasDevice;
}

bool describePresentDevice(const char* file) {
  const std::vector<targets::Profile> devices = runtime::installedDevices();
  const std::vector<size_t> chosen = runtime::devicesInUse(devices);
  if (chosen.empty()) return false;
  const targets::Profile& device = devices[chosen.front()];
  std::ofstream out(file);
  out << device.localMemory << '\n';
  out << "double ";  // In software, if need be.
  if (device.runsPtx()) out << "inline-ptx ";
  if (device.hasRealAddresses()) out << "stored-pointers ";
  out << '\n' << device.name << std::flush;
  return out.good();
}

}  // namespace
}  // namespace cu2cl::tools

int main(int argc, char** argv) {
  const bool hasDevice = argc > 1 ? cu2cl::tools::describePresentDevice(argv[1]) : cu2cl::tools::listDevices();
  return hasDevice ? EXIT_SUCCESS : EXIT_FAILURE;
}
