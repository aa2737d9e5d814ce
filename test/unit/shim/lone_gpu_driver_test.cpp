#include "targets/lone_gpu_driver.h"

#include <dlfcn.h>

#include <map>

#include "opencl/api.h"
#include "with_folder.h"

namespace cu2cl::runtime {
namespace {

class LoneGpuDriver : public WithFolder {
 protected:
  enum class Route : std::uint8_t { Loader, Driver };

  void SetUp() override {
    WithFolder::SetUp();
    write("gpu.icd", STAND_IN "\n");
    write("cpu.icd", "libpocl.so.2\n");
  }

  /// The choice is made once in a process.
  void expect(Route route, const std::map<std::string, std::string>& variables = {}) const {
    EXPECT_EXIT(std::exit(static_cast<int>(routeWith(variables))), testing::ExitedWithCode(static_cast<int>(route)),
                "");
  }

 private:
  Route routeWith(const std::map<std::string, std::string>& variables) const {
    setenv("OCL_ICD_VENDORS", folder_.c_str(), 1);
    unsetenv("OCL_ICD_FILENAMES");
    for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
    targets::preferLoneGpuDriver();
    Dl_info place{};
    dladdr(reinterpret_cast<void*>(opencl::cl().GetDeviceIDs.unchecked), &place);
    return place.dli_fname == std::string_view(STAND_IN) ? Route::Driver : Route::Loader;
  }
};

TEST_F(LoneGpuDriver, IsCalledDirectly) { expect(Route::Driver); }

TEST_F(LoneGpuDriver, NeedsAGpu) { expect(Route::Loader, {{"STAND_IN_HAS_NO_GPU", "1"}}); }

TEST_F(LoneGpuDriver, GivesWayToLayers) { expect(Route::Loader, {{"OPENCL_LAYERS", ""}}); }

TEST_F(LoneGpuDriver, IsNotAloneBesideAnotherThatMayServeGpus) {
  expect(Route::Loader, {{"OCL_ICD_FILENAMES", "libamdocl64.so"}});
  write("mesa.icd", "libRusticlOpenCL.so.1\n");
  expect(Route::Loader);
}

}  // namespace
}  // namespace cu2cl::runtime
