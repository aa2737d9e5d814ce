#include "tools/devices/build_kernels.h"

#include <fstream>
#include <iostream>
#include <sstream>

#include "devices/devices.h"
#include "programs/disk_cache.h"
#include "programs/progress.h"

namespace cu2cl::tools {
namespace {

using namespace runtime;

std::vector<KernelRef> kernelsIn(const char* file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  std::vector<KernelRef> kernels;
  for (const std::string_view archive : format::archivesIn(content.view())) {
    registry().addModule(archive);
    const std::shared_ptr<Module> module = registry().modules().back();
    for (std::size_t i = 0; i < module->kernelCount(); ++i) kernels.push_back({module, i});
  }
  if (!kernels.empty()) return kernels;
  report(std::string(file) +
         " holds no kernels that this cu2cl-cc compiled; if they are in a shared library, name that");
  throw Error{cudaErrorNoKernelImageForDevice};
}

void build(const std::vector<KernelRef>& kernels, unsigned threads) {
  Context& context = currentContext();
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> built = 0;
  forEachInParallel(kernels.size(), threads, [&](std::size_t i) {
    // Not the module's own, which would keep every build in memory.
    if (LoadedKernel(context, kernels[i]).preload(/*onlyIfCached=*/false)) ++built;
    showStatus(std::to_string(++done) + " of " + std::to_string(kernels.size()) + " kernels");
  });
  showStatus("");
  std::cout << "Translated " << kernels.size() << " kernels, and built " << built << " for "
            << context.clContext().device().name << ".\n";
  if (built < kernels.size())
    std::cout << "The others are built for the shape of their blocks when launched, or will say why they cannot run.\n";
}

}  // namespace

bool buildKernels(std::span<char* const> files, unsigned threads) {
  if (!kernelCache().enabled()) {
    report("there is no cache to keep kernels in; see CU2CL_CACHE_DIR and CU2CL_CACHE_MB");
    return false;
  }
  try {
    std::vector<KernelRef> kernels;
    for (const char* file : files) std::ranges::move(kernelsIn(file), std::back_inserter(kernels));
    build(kernels, threads);
    return true;
  } catch (const Error&) {
    return false;  // It has been reported.
  } catch (const std::runtime_error& error) {
    report(error.what());
    return false;
  }
}

}  // namespace cu2cl::tools
