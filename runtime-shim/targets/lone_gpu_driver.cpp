#include "targets/lone_gpu_driver.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>
#include <sstream>

#include "opencl/api.h"
#include "os/os.h"

namespace cu2cl::targets {
namespace {

/// The starts of their files' names. A GPU's own driver comes before anything that these offer.
constexpr std::string_view kMakersOwn[] = {"libamdocl", "libigdrcl", "libnvidia-opencl"};
constexpr std::string_view kNeverPreferred[] = {"libintelocl", "liboclgrind", "libpocl"};

bool isAmong(const std::filesystem::path& library, std::span<const std::string_view> names) {
  return std::ranges::any_of(names, [&](auto name) { return library.filename().string().starts_with(name); });
}

/// As the extension `cl_khr_icd` lays down. Empty if the loader may know of others.
std::set<std::string> installedLibraries() {
  const char* chosenFolder = std::getenv("OCL_ICD_VENDORS");
  std::error_code failure;
  const std::filesystem::directory_iterator files(chosenFolder ? chosenFolder : "/etc/OpenCL/vendors", failure);
  if (failure || std::getenv("OPENCL_VENDOR_PATH")) return {};
  std::set<std::string> libraries;
  for (const std::filesystem::directory_entry& file : files) {
    std::ifstream text(file.path());
    if (std::string line; file.path().extension() == ".icd" && std::getline(text, line)) libraries.insert(line);
  }
  const char* more = std::getenv("OCL_ICD_FILENAMES");
  std::istringstream list(more ? more : "");
  for (std::string library; std::getline(list, library, ':');) libraries.insert(library);
  return libraries;
}

}  // namespace

void preferLoneGpuDriver() {
  // Layers, and a program that uses OpenCL itself, need the loader.
  if (std::getenv("OPENCL_LAYERS") || os::hasOpenClLoader()) return;
  std::set<std::string> libraries = installedLibraries();
  const bool hasOthers = std::erase_if(libraries, [](const auto& each) { return isAmong(each, kNeverPreferred); }) > 0;
  if (hasOthers && libraries.size() == 1 && isAmong(*libraries.begin(), kMakersOwn))
    opencl::bypassLoaderIfHasGpu(*libraries.begin());
}

}  // namespace cu2cl::targets
