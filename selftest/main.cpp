// cu2cl-selftest: what `cu2cl --selftest` runs. Its kernels are CUDA, translated when cu2cl is built.
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string_view>

#include "check.h"
#include "devices/report.h"
#include "isolation.h"

namespace cu2cl::selftest {
namespace {

constexpr int kUnavailable = 77;

/// Of the variables that steer the runtime or a driver. No others are shown, since the report is meant to be posted.
constexpr std::string_view kSettingPrefixes[] = {"CU2CL_", "CUDA_", "OCL_ICD_", "POCL_", "RUSTICL_", "CL_CONFIG_"};

struct Tally {
  int passed = 0;
  int unavailable = 0;
  int failed = 0;
};

std::string distribution() {
  constexpr std::string_view kKey = "PRETTY_NAME=";
  std::ifstream file("/etc/os-release");
  for (std::string line; std::getline(file, line);) {
    std::erase(line, '"');
    if (line.starts_with(kKey)) return line.substr(kKey.size());
  }
  return "unknown distribution";
}

void describeSystem() {
  utsname system{};
  uname(&system);
  std::cout << "cu2cl " CU2CL_VERSION " on " << distribution() << ", " << system.sysname << ' ' << system.release << ' '
            << system.machine << '\n';
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view setting = *entry;
    if (std::ranges::any_of(kSettingPrefixes, [&](std::string_view prefix) { return setting.starts_with(prefix); }))
      std::cout << setting << '\n';
  }
}

bool describeDevices() {
  const Outcome outcome = runIsolated([] {
    const runtime::DeviceReport report = runtime::reportDevices();
    std::cout << report.text;
    return report.hasDevice ? EXIT_SUCCESS : EXIT_FAILURE;
  });
  std::cout << '\n' << outcome.output;
  return outcome.status == EXIT_SUCCESS;
}

int attempt(const Check& check) {
  try {
    check.run();
    return EXIT_SUCCESS;
  } catch (const Unavailable&) {
    return kUnavailable;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}

void printVerdict(const char* verdict, const Check& check, const std::string& details) {
  constexpr int kWidth = 13;
  std::cout << "  " << std::left << std::setw(kWidth) << verdict << check.name << '\n';
  std::istringstream lines(details);
  for (std::string line; std::getline(lines, line);) std::cout << std::string(kWidth + 4, ' ') << line << '\n';
}

void runGroup(const char* title, const std::vector<Check>& checks, Tally& tally) {
  std::cout << '\n' << title << '\n';
  for (const Check& check : checks) {
    const Outcome outcome = runIsolated([&] { return attempt(check); });
    if (outcome.status == EXIT_SUCCESS) {
      ++tally.passed;
      printVerdict("ok", check, outcome.output);
    } else if (outcome.status == kUnavailable) {
      ++tally.unavailable;
      printVerdict("unavailable", check, outcome.output);
    } else {
      ++tally.failed;
      printVerdict("FAILED", check, outcome.output);
    }
  }
}

bool run() {
  describeSystem();
  if (!describeDevices()) return false;
  // Each process needs one or two of the kernels.
  setenv("CUDA_MODULE_LOADING", "LAZY", 1);
  Tally tally;
  runGroup("The runtime, on CUDA device 0", runtimeChecks(), tally);
  runGroup("Kernels", kernelChecks(), tally);
  runGroup("What cu2cl assumes of every device", assumptions(), tally);
  runGroup("Kernels that some drivers get wrong", driverProbes(), tally);
  std::cout << "\nPassed: " << tally.passed << ". Unavailable on this device: " << tally.unavailable
            << ". Failed: " << tally.failed << ".\n";
  if (tally.failed > 0) std::cout << "Programs may be wrong on this device. Please send all of this in a bug report.\n";
  return tally.failed == 0;
}

}  // namespace
}  // namespace cu2cl::selftest

int main() {
  try {
    return cu2cl::selftest::run() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << "cu2cl: error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
