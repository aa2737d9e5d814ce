// printf, assert and trap, from device/output.cl to the host's streams.
#include <bit>
#include <cfloat>
#include <cmath>

#include "hand_module.h"

namespace cu2cl::test {
namespace {

using testing::HasSubstr;
using Output = RuntimeTest;
using Flood = RuntimeTest;

std::string outputOf(const auto& action) {
  testing::internal::CaptureStdout();
  action();
  return testing::internal::GetCapturedStdout();
}

HandModule countingModule() {
  return {kernel("say", {value("first"), output()}), R"(
kernel void say(int first, global cu_output *out) {
  ulong number = first + get_global_id(0);
  cu_printf(out, "%d\n", 1, &number);
})"};
}

TEST_F(Output, PrintsStringsFromEveryMemory) {
  const HandModule module(kernel("strings", {pointer("text"), output()}), R"(
kernel void strings(global char *text, global cu_output *out) {
  local char shared[2];
  char own[3] = {'p', 'q', 'r'};
  shared[0] = 's';
  shared[1] = 0;
  ulong arguments[] = {-3, cu_address(text + 5), 4, cu_address(shared), cu_address(own), cu_printf_float(1.5f)};
  cu_printf(out, "%d%% %s [%*s] %.2s %.1f\n", 6, arguments);
  cu_printf(out, cu_address(text), 1, arguments);
})");
  char* text = upload<char>({'%', 'l', 'd', '\n', 0, 'g', 0});
  EXPECT_EQ(outputOf([&] {
              EXPECT_OK(launch(module.stub(), {1, 1}, text));
              EXPECT_OK(cudaDeviceSynchronize());
            }),
            "-3% g [   s] pq 1.5\n-3\n");
}

TEST_F(Output, WidensEveryKindOfFloat) {
  const HandModule module(kernel("widen", {pointer("to"), pointer("from")}), R"(
kernel void widen(global ulong *to, global float *from) { to[get_global_id(0)] = cu_printf_float(from[get_global_id(0)]); })");
  const std::vector<float> floats = {0, -0.0F, -3.14F, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 1e-40F, -INFINITY, NAN};
  std::vector<std::uint64_t> expected(floats.size());
  std::uint64_t* bits = upload(expected);
  std::ranges::transform(floats, expected.begin(), [](double x) { return std::bit_cast<std::uint64_t>(x); });
  ASSERT_OK(launch(module.stub(), {1, floats.size()}, bits, upload(floats)));
  EXPECT_EQ(download(bits, floats.size()), expected);
}

TEST_F(Output, AppearsWhereTheHostWaitsInTheOrderOfLaunch) {
  const HandModule module = countingModule();
  cudaStream_t stream = nullptr;
  ASSERT_OK(cudaStreamCreate(&stream));
  int* anything = upload<int>({0});
  EXPECT_EQ(outputOf([&] {
              EXPECT_OK(launch(module.stub(), {1, 1, 0, stream}, 1));
              std::puts("host");
              EXPECT_OK(cudaStreamSynchronize(stream));
              EXPECT_OK(launch(module.stub(), {1, 1, 0, stream}, 2));
              EXPECT_OK(launch(module.stub(), {1, 1}, 3));
              download(anything, 1);
              std::puts("again");
              EXPECT_OK(launch(module.stub(), {1, 1}, 4));
              EXPECT_OK(cudaDeviceReset());
            }),
            "host\n1\n2\n3\nagain\n4\n");
}

TEST_F(Output, AppearsWhenTheHostWaitsForALaterEventOrForAStreamThatFollows) {
  const HandModule module = countingModule();
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  ASSERT_OK(cudaStreamCreate(&stream));
  ASSERT_OK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  EXPECT_EQ(outputOf([&] {
              EXPECT_OK(launch(module.stub(), {1, 1, 0, stream}, 1));
              EXPECT_OK(cudaEventRecord(event, stream));
              EXPECT_OK(cudaEventSynchronize(event));
              std::puts("event");
              EXPECT_OK(launch(module.stub(), {1, 1, 0, stream}, 2));
              EXPECT_OK(cudaStreamSynchronize(nullptr));
              std::puts("follower");
            }),
            "1\nevent\n2\nfollower\n");
}

TEST_F(Flood, KeepsWhatFitsAndSaysThatTheRestWasLost) {
  const HandModule module = countingModule();
  ASSERT_OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 20));
  std::string printed;
  const auto flood = [&] {
    EXPECT_OK(launch(module.stub(), {1024, 256}, 1000000));
    EXPECT_OK(cudaDeviceSynchronize());
  };
  EXPECT_THAT(errorsOf([&] { printed = outputOf(flood); }), HasSubstr("cudaLimitPrintfFifoSize"));
  EXPECT_GT(printed.size(), 100000 * std::string_view("1000000\n").size());
  EXPECT_EQ(printed.size(), 8U * std::ranges::count(printed, '\n'));

  ASSERT_OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 8 << 20));
  EXPECT_EQ(std::ranges::count(outputOf(flood), '\n'), 1024 * 256);
}

TEST_F(Output, ReportsAFailedAssertAsCudaDoes) {
  const HandModule module(kernel("check", {output()}), R"(
kernel void check(global cu_output *out) {
  if (get_global_id(0) == 37) cu_assert_fail(out, "i < n", "a.cu", 12, "void check(int) const");
})");
  ASSERT_OK(launch(module.stub(), {2, 32}));
  EXPECT_EQ(errorsOf([] { EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert); }),
            "a.cu:12: void check(int) const: block: [1,0,0], thread: [5,0,0] Assertion `i < n` failed.\n");
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, 4), cudaErrorAssert);
  ASSERT_OK(cudaDeviceReset());
  EXPECT_OK(cudaMalloc(&memory, 4));
}

TEST_F(Output, MakesATrapAStickyError) {
  const HandModule module(kernel("stop", {output()}), "kernel void stop(global cu_output *out) { cu_trap(out); }");
  ASSERT_OK(launch(module.stub(), {1, 32}));
  EXPECT_EQ(cudaStreamSynchronize(nullptr), cudaErrorLaunchFailure);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
}

}  // namespace
}  // namespace cu2cl::test
