// Streams, events and host threads.
#include <future>
#include <thread>

#include "hand_module.h"

namespace cu2cl::test {
namespace {

using testing::Each;
using testing::ElementsAre;

class Concurrency : public RuntimeTest {
 protected:
  /// The kernel is built, and each stream has run it: a driver may wait for all of its work when it does either.
  void SetUp() override {
    number_ = upload<unsigned>({1});
    ASSERT_OK(cudaStreamCreate(&blocking_));
    ASSERT_OK(cudaStreamCreateWithFlags(&free_, cudaStreamNonBlocking));
    for (cudaStream_t stream : {cudaStreamLegacy, blocking_, free_}) step(stream, 1, 0);
    ASSERT_OK(cudaDeviceSynchronize());
  }

  void step(cudaStream_t stream, unsigned factor, unsigned term) {
    ASSERT_OK(launch(module_.stub(), {1, 1, 0, stream}, number_, factor, term));
  }

  static void delay(cudaStream_t stream) {
    ASSERT_OK(
        cudaLaunchHostFunc(stream, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(30)); }, nullptr));
  }

  HandModule module_ = affineModule();
  unsigned* number_ = nullptr;
  cudaStream_t blocking_ = nullptr;
  cudaStream_t free_ = nullptr;
};

TEST_F(Concurrency, OrdersTheLegacyStreamWithBlockingOnes) {
  delay(blocking_);
  step(blocking_, 10, 2);
  step(nullptr, 10, 3);
  delay(nullptr);
  step(nullptr, 10, 4);
  step(cudaStreamPerThread, 10, 5);
  EXPECT_THAT(download(number_, 1), ElementsAre(12345));
}

TEST_F(Concurrency, WaitsForTheRecordThatCameBeforeTheWait) {
  cudaEvent_t event = nullptr;
  ASSERT_OK(cudaEventCreate(&event));
  delay(blocking_);
  step(blocking_, 10, 2);
  ASSERT_OK(cudaEventRecord(event, blocking_));
  ASSERT_OK(cudaStreamWaitEvent(free_, event));
  step(free_, 10, 3);
  ASSERT_OK(cudaEventRecord(event, free_));
  ASSERT_OK(cudaEventSynchronize(event));
  EXPECT_THAT(download(number_, 1), ElementsAre(123));
}

TEST_F(Concurrency, AnswersQueriesWhileAStreamIsHeldUp) {
  std::promise<void> gate;
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  ASSERT_OK(cudaEventCreate(&start));
  ASSERT_OK(cudaEventCreate(&end));
  ASSERT_OK(cudaEventRecord(start, free_));
  ASSERT_OK(cudaEventSynchronize(start));
  ASSERT_OK(cudaLaunchHostFunc(
      free_, [](void* data) { static_cast<std::promise<void>*>(data)->get_future().wait(); }, &gate));
  ASSERT_OK(cudaEventRecord(end, free_));
  float milliseconds = 0;
  EXPECT_EQ(cudaStreamQuery(free_), cudaErrorNotReady);
  EXPECT_EQ(cudaEventQuery(end), cudaErrorNotReady);
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorNotReady);
  EXPECT_OK(cudaGetLastError());
  step(nullptr, 10, 2);
  EXPECT_THAT(download(number_, 1), ElementsAre(12));

  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  gate.set_value();
  while (cudaStreamQuery(free_) == cudaErrorNotReady) std::this_thread::yield();
  EXPECT_OK(cudaEventElapsedTime(&milliseconds, start, end));
  EXPECT_GE(milliseconds, 19);
}

TEST_F(Concurrency, RejectsStaleHandles) {
  cudaEvent_t event = nullptr;
  ASSERT_OK(cudaEventCreate(&event));
  ASSERT_OK(cudaStreamDestroy(free_));
  EXPECT_EQ(cudaStreamDestroy(free_), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaStreamDestroy(nullptr), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(launch(module_.stub(), {1, 1, 0, free_}, number_, 1, 1), cudaErrorInvalidResourceHandle);
  ASSERT_OK(cudaDeviceReset());
  EXPECT_EQ(cudaEventRecord(event), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaStreamSynchronize(blocking_), cudaErrorInvalidResourceHandle);
}

TEST_F(Concurrency, ReusesMemoryFreedInOrderOnlyWhereThatIsSafe) {
  void* first = nullptr;
  void* elsewhere = nullptr;
  void* again = nullptr;
  std::promise<void> gate;
  ASSERT_OK(cudaMallocAsync(&first, 4096, free_));
  ASSERT_OK(cudaLaunchHostFunc(
      free_, [](void* data) { static_cast<std::promise<void>*>(data)->get_future().wait(); }, &gate));
  EXPECT_OK(cudaFreeAsync(first, free_));
  EXPECT_OK(cudaMallocAsync(&elsewhere, 4096, blocking_));
  EXPECT_OK(cudaMallocAsync(&again, 4096, free_));
  gate.set_value();
  EXPECT_NE(elsewhere, first);
  EXPECT_EQ(again, first);
  EXPECT_OK(cudaDeviceSynchronize());
}

TEST_F(Concurrency, QueuesManyLaunchesWithoutWaiting) {
  for (int i = 0; i < 100000; ++i) step(nullptr, 1, 1);
  EXPECT_THAT(download(number_, 1), ElementsAre(100001));
}

TEST_F(Concurrency, ServesManyThreads) {
  const auto work = [&](unsigned id) {
    cudaStream_t stream = id % 2 ? cudaStreamPerThread : nullptr;
    for (unsigned round = 0; round < 20; ++round) {
      unsigned* values = upload(std::vector<unsigned>(50 + id, round));
      EXPECT_OK(launch(module_.stub(), {50 + id, 1, 0, stream}, values, 100, id));
      EXPECT_THAT(download(values, 50 + id), Each(100 * round + id));
      EXPECT_OK(cudaFree(values));
    }
  };
  std::vector<std::jthread> threads;
  threads.reserve(16);
  for (unsigned id = 0; id < 16; ++id) threads.emplace_back(work, id);
}

}  // namespace
}  // namespace cu2cl::test
