// Kernels that fault or run long, and a driver that resets. Each test runs its body in a new process.
#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "devices/devices.h"
#include "hand_module.h"

namespace {

std::atomic<cl_int> failureOfFinish = CL_SUCCESS;

}  // namespace

/// The runtime finds this before the loader's.
extern "C" cl_int clFinish(cl_command_queue queue) {
  static const auto finish = reinterpret_cast<decltype(&clFinish)>(dlsym(RTLD_NEXT, "clFinish"));
  const cl_int status = finish(queue);
  return status == CL_SUCCESS ? failureOfFinish.load() : status;
}

namespace cu2cl::test {
namespace {

using testing::ElementsAre;
using testing::ExitedWithCode;
using testing::HasSubstr;
using testing::KilledBySignal;
using testing::Not;

constexpr const char* kSource = R"(
kernel void finished(global uint *p) { *p = 1; }
kernel void harmless(global uint *p) { *p = 2; }
kernel void stray(global uint *p) { p[1UL << 44] = 3; }
kernel void lengthy(global uint *p, ulong steps) {
  uint x = *p;
  for (ulong i = 0; i < steps; ++i) x = x * 5 + (x >> 7);
  *p = x;
})";

class Fault : public testing::Test {
 protected:
  enum Index : std::uint8_t { Finished, Harmless, Stray, Lengthy };

  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  static bool isOnCpu() { return runtime::currentContext().clContext().device().isCpu; }

  [[noreturn]] static void exitWithVerdict() { std::_Exit(HasFailure()); }

  void start(Index kernel) {
    if (!word_) word_ = upload<unsigned>({0});
    // Minutes on a CPU, which the end of the process cuts short; a second or two on a GPU.
    const std::uint64_t steps = std::uint64_t{1} << (isOnCpu() ? 38 : 27);
    EXPECT_OK(launch(module_.stub(kernel), {1, 1}, word_, steps));
  }

  void expectStickyFault() {
    void* memory = nullptr;
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    EXPECT_EQ(cudaGetLastError(), cudaErrorIllegalAddress);
    EXPECT_EQ(cudaMalloc(&memory, 4), cudaErrorIllegalAddress);
    EXPECT_EQ(launch(module_.stub(Harmless), {1, 1}, word_), cudaErrorIllegalAddress);
  }

  [[noreturn]] void interruptLengthyKernel() {
    start(Lengthy);
    for (int i = 0; i < 100; ++i) EXPECT_EQ(cudaStreamQuery(nullptr), cudaErrorNotReady);
    if (HasFailure()) exitWithVerdict();
    std::thread([] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      kill(getpid(), SIGINT);
    }).detach();
    cudaDeviceSynchronize();
    std::_Exit(EXIT_FAILURE);
  }

  HandModule module_{
      {.kernels = {kernel("finished", {pointer("p")}), kernel("harmless", {pointer("p")}),
                   kernel("stray", {pointer("p")}), kernel("lengthy", {pointer("p"), value("steps", 8)})}},
      kSource};
  unsigned* word_ = nullptr;
};

TEST_F(Fault, NamesTheKernelsInFlight) {
  const auto body = [&] {
    std::signal(SIGSEGV, SIG_DFL);
    start(Finished);
    EXPECT_OK(cudaDeviceSynchronize());
    start(Harmless);
    start(Harmless);
    start(Stray);
    expectStickyFault();
    exitWithVerdict();
  };
  const auto endsRightly = [](int status) { return isOnCpu() ? KilledBySignal(SIGSEGV)(status) : status == 0; };
  EXPECT_EXIT(
      body(), endsRightly,
      "^cu2cl: a kernel[^\n]* faulted[^\n]*cudaErrorIllegalAddress[^\n]*\n  in flight[^\n]*: harmless, stray\n");
}

TEST_F(Fault, LeavesAFaultInHostCodeToTheProgramsHandler) {
  const auto body = [&] {
    std::signal(SIGSEGV, [](int) { std::_Exit(42); });
    start(Lengthy);
    volatile char* volatile nowhere = reinterpret_cast<char*>(8);  // A sanitizer would stop at null itself.
    *nowhere = 0;
  };
  EXPECT_EXIT(body(), ExitedWithCode(42), "^$");
}

TEST_F(Fault, AnswersQueriesAndAnInterruptDuringALongKernel) {
  const auto body = [&] {
    std::signal(SIGINT, SIG_DFL);
    interruptLengthyKernel();
  };
  EXPECT_EXIT(body(), KilledBySignal(SIGINT), "^$");
}

TEST_F(Fault, LeavesAnInterruptToTheProgramsHandler) {
  const auto body = [&] {
    std::signal(SIGINT, [](int) { std::_Exit(42); });
    interruptLengthyKernel();
  };
  EXPECT_EXIT(body(), ExitedWithCode(42), "^$");
}

TEST_F(Fault, ExplainsADriversResetOnceAndStartsAfresh) {
  for (const cl_int code : {CL_OUT_OF_RESOURCES, CL_INVALID_COMMAND_QUEUE, CL_DEVICE_NOT_AVAILABLE}) {
    start(Harmless);
    failureOfFinish = code;
    EXPECT_THAT(errorsOf([&] { cudaDeviceSynchronize(); }),
                AllOf(HasSubstr("or the driver reset the device"), HasSubstr(": harmless\n"), Not(HasSubstr(" -"))));
    EXPECT_EQ(errorsOf([&] { expectStickyFault(); }), "");
    failureOfFinish = CL_SUCCESS;
    EXPECT_OK(cudaDeviceReset());
    cudaGetLastError();
    word_ = nullptr;
    start(Finished);
    EXPECT_THAT(download(word_, 1), ElementsAre(1));
  }
}

}  // namespace
}  // namespace cu2cl::test
