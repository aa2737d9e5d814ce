// cu2cl-devices: asks the OpenCL drivers on behalf of cu2cl. Drivers bring their own LLVM, which cannot share a process
// with the translator's.
//
//   cu2cl-devices       prints the list of devices
//   cu2cl-devices FILE  writes the shared memory, features and name of the device that a program would use, a line each
//   cu2cl-devices --build-kernels THREADS FILE...
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "devices/choice.h"
#include "devices/report.h"
#include "tools/devices/build_kernels.h"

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

bool run(std::span<char* const> arguments) {
  if (arguments.empty()) return listDevices();
  if (arguments.size() == 1) return describePresentDevice(arguments[0]);
  return buildKernels(arguments.subspan(2), std::strtoul(arguments[1], nullptr, 10));
}

}  // namespace
}  // namespace cu2cl::tools

int main(int argc, char** argv) { return cu2cl::tools::run({argv + 1, argv + argc}) ? EXIT_SUCCESS : EXIT_FAILURE; }
