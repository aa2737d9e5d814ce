// What depends on the environment or on the end of the process. Each test runs its body in a new process.
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "devices/report.h"
#include "hand_module.h"

namespace cu2cl::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::ExitedWithCode;
using testing::HasSubstr;

// PoCL builds faster without our cache, and the user's own is no place for these kernels.
[[maybe_unused]] const int kCacheIsOff = setenv("CU2CL_CACHE_MB", "0", 1);

class Process : public testing::Test {
 protected:
  void SetUp() override {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    fs::create_directories(scratch_);
  }
  void TearDown() override { fs::remove_all(scratch_); }

  /// The new process has the same one.
  const fs::path scratch_ =
      fs::absolute(std::string("scratch-") + testing::UnitTest::GetInstance()->current_test_info()->name());
};

void runAffine() {
  const HandModule module = affineModule();
  unsigned* values = upload<unsigned>({4});
  EXPECT_OK(launch(module.stub(), {1, 1}, values, 10, 2));
  EXPECT_THAT(download(values, 1), ElementsAre(42));
}

[[noreturn]] void exitWithVerdict() { std::exit(testing::Test::HasFailure()); }

[[noreturn]] void expectNoDevice() {
  int count = -1;
  void* memory = nullptr;
  EXPECT_EQ(cudaGetDeviceCount(&count), cudaErrorNoDevice);
  EXPECT_EQ(count, 0);
  EXPECT_EQ(cudaMalloc(&memory, 4), cudaErrorNoDevice);
  EXPECT_FALSE(runtime::reportDevices().hasDevice);
  exitWithVerdict();
}

TEST_F(Process, SaysOnceWhatToInstallWhenThereIsNoDriver) {
  const auto body = [&] {
    setenv("OCL_ICD_VENDORS", scratch_.c_str(), 1);
    unsetenv("OCL_ICD_FILENAMES");
    expectNoDevice();
  };
  EXPECT_EXIT(body(), ExitedWithCode(0), "^cu2cl: no OpenCL device was found: install [^\n]*pocl-opencl-icd[^\n]*\n$");
}

TEST_F(Process, ListsTheDevicesWhenNoneMatches) {
  const auto body = [] {
    setenv("CU2CL_DEVICE", "abacus", 1);
    expectNoDevice();
  };
  EXPECT_EXIT(body(), ExitedWithCode(0), "^cu2cl: no device matches CU2CL_DEVICE=abacus; the devices are 0: [^\n]+\n$");
}

void useTwoDevices() {
  setenv("CU2CL_DEVICE", "0,0", 1);
  const HandModule module = affineModule();
  unsigned* first = upload<unsigned>({1});
  cudaStream_t stream = nullptr;
  cudaEvent_t done = nullptr;
  EXPECT_OK(cudaStreamCreate(&stream));
  EXPECT_OK(cudaEventCreate(&done));
  EXPECT_OK(launch(module.stub(), {1, 1, 0, stream}, first, 10, 2));
  EXPECT_OK(cudaEventRecord(done, stream));

  EXPECT_OK(cudaSetDevice(1));
  unsigned* second = upload<unsigned>({0});
  EXPECT_OK(cudaStreamWaitEvent(nullptr, done));
  EXPECT_OK(cudaMemcpyPeer(second, 1, first, 0, 4));
  EXPECT_EQ(launch(module.stub(), {1, 1, 0, stream}, second, 0, 0), cudaErrorInvalidResourceHandle);
  EXPECT_OK(launch(module.stub(), {1, 1}, second, 10, 3));
  EXPECT_THAT(download(second, 1), ElementsAre(123));
  EXPECT_OK(cudaDeviceReset());
  EXPECT_THAT(download(first, 1), ElementsAre(12));
  exitWithVerdict();
}

TEST_F(Process, UsesSeveralDevices) { EXPECT_EXIT(useTwoDevices(), ExitedWithCode(0), "^$"); }

TEST_F(Process, KeepsKernelsOnDiskAndRebuildsADamagedOne) {
  const auto body = [&] {
    unsetenv("CU2CL_CACHE_MB");
    setenv("CU2CL_CACHE_DIR", (scratch_ / "cache").c_str(), 1);
    for (int round = 0; round < 2; ++round) {
      runAffine();
      EXPECT_OK(cudaDeviceReset());
    }
    const auto isEntry = [](const fs::path& file) { return file.extension() == ".cu2cl-kernel"; };
    const fs::path entry = *std::find_if(fs::directory_iterator(scratch_ / "cache"), {}, isEntry);
    const std::uintmax_t half = fs::file_size(entry) / 2;
    fs::resize_file(entry, half);
    runAffine();
    EXPECT_GT(fs::file_size(entry), half);
    exitWithVerdict();
  };
  EXPECT_EXIT(body(), ExitedWithCode(0), "^$");
}

TEST_F(Process, BuildsKernelsAtTheStartOnRequest) {
  const auto body = [&] {
    unsetenv("CU2CL_CACHE_MB");
    setenv("CU2CL_CACHE_DIR", (scratch_ / "cache").c_str(), 1);
    setenv("CUDA_MODULE_LOADING", "EAGER", 1);
    const HandModule module = affineModule();
    EXPECT_OK(cudaFree(nullptr));
    EXPECT_FALSE(fs::is_empty(scratch_ / "cache"));
    exitWithVerdict();
  };
  EXPECT_EXIT(body(), ExitedWithCode(0), "^$");
}

TEST_F(Process, WritesATrace) {
  const auto body = [&] {
    setenv("CUDA_MODULE_LOADING", "LAZY", 1);
    setenv("CU2CL_TRACE", (scratch_ / "trace.json").c_str(), 1);
    runAffine();
    exitWithVerdict();
  };
  EXPECT_EXIT(body(), ExitedWithCode(0), "^$");
  const nlohmann::json trace = nlohmann::json::parse(std::ifstream(scratch_ / "trace.json"));
  std::map<double, std::string> byTime;
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["ph"] == "X")
      byTime[event["ts"]] = event["cat"].get<std::string>() + ' ' + event["name"].get<std::string>();
  }
  // A driver may build in two steps.
  std::vector<std::string> steps;
  for (const auto& [time, step] : byTime) {
    if (steps.empty() || step != "build affine" || steps.back() != step) steps.push_back(step);
  }
  EXPECT_THAT(steps, ElementsAre("copy host to device", "build affine", "kernel affine", "copy device to host"));
}

/// The first handler is older than the runtime's own, and so runs after it.
[[noreturn]] void exitWhileInUse(const fs::path& emptyFolder) {
  setenv("POCL_CACHE_DIR", emptyFolder.c_str(), 1);  // So that it is still compiling at the exit.
  static unsigned* values = nullptr;
  std::atexit([] {
    std::fprintf(stderr, "%s, %s", cudaGetErrorName(cudaMemset(values, 0, 4)), cudaGetErrorName(cudaFree(values)));
  });
  values = upload<unsigned>({1});
  static const HandModule module = affineModule();
  std::atexit([] {
    launch(module.stub(), {1, 1}, values, 10, 3);
    std::fprintf(stderr, "%u, ", download(values, 1)[0]);
    launch(module.stub(), {1, 1}, values, 10, 4);
  });
  launch(module.stub(), {1, 1}, values, 10, 2);
  exitWithVerdict();
}

TEST_F(Process, WorksInExitHandlers) {
  EXPECT_EXIT(exitWhileInUse(scratch_), ExitedWithCode(0), "^123, cudaErrorCudartUnloading, cudaSuccess$");
}

TEST_F(Process, DescribesTheDeviceInUse) {
  const runtime::DeviceReport report = runtime::reportDevices(scratch_);
  cudaDeviceProp properties;
  ASSERT_OK(cudaGetDeviceProperties(&properties, 0));
  EXPECT_TRUE(report.hasDevice);
  EXPECT_THAT(report.text, HasSubstr(properties.name + std::string(" (CUDA device 0)\n")));
}

}  // namespace
}  // namespace cu2cl::test
