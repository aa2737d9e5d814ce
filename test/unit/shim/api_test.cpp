// The calls that need no kernel. This file also builds with nvcc, and passes on NVIDIA's own runtime.
#include <climits>
#include <cstring>
#include <thread>

#include "runtime_fixture.h"

namespace cu2cl::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using Byte = unsigned char;
using Api = RuntimeTest;

TEST_F(Api, KeepsTheLastErrorOfEachThreadUntilItIsRead) {
  EXPECT_EQ(cudaSetDevice(1000), cudaErrorInvalidDevice);
  EXPECT_OK(cudaDeviceSynchronize());
  std::thread([] { EXPECT_OK(cudaPeekAtLastError()); }).join();
  EXPECT_EQ(cudaPeekAtLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  EXPECT_OK(cudaGetLastError());
  EXPECT_STREQ(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory");
}

TEST_F(Api, GivesAttributesThatAgreeWithTheProperties) {
  cudaDeviceProp properties;
  ASSERT_OK(cudaGetDeviceProperties(&properties, 0));
  int value = 0;
  EXPECT_OK(cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0));
  EXPECT_EQ(value, properties.multiProcessorCount);
  EXPECT_OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimX, 0));
  EXPECT_EQ(value, INT_MAX);
  EXPECT_EQ(properties.warpSize, 32);
  EXPECT_EQ(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 1000), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0), cudaErrorInvalidValue);
  EXPECT_OK(cudaChooseDevice(&value, &properties));
  EXPECT_EQ(value, 0);
  EXPECT_OK(cudaDeviceCanAccessPeer(&value, 0, 0));
  EXPECT_EQ(value, 0);
  EXPECT_EQ(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessUnsupported);
}

TEST_F(Api, RemembersSettingsUntilAReset) {
  std::size_t usual = 0;
  std::size_t size = 0;
  ASSERT_OK(cudaDeviceGetLimit(&usual, cudaLimitMallocHeapSize));
  EXPECT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  EXPECT_OK(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
  EXPECT_EQ(size, 32U << 20);
  cudaFuncCache preference{};
  EXPECT_OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  EXPECT_OK(cudaDeviceGetCacheConfig(&preference));
  EXPECT_EQ(preference, cudaFuncCachePreferL1);
  unsigned flags = 0;
  EXPECT_OK(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  EXPECT_OK(cudaGetDeviceFlags(&flags));
  EXPECT_EQ(flags, unsigned{cudaDeviceScheduleYield | cudaDeviceMapHost});
  int* stale = upload<int>({1});
  ASSERT_OK(cudaDeviceReset());
  EXPECT_OK(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
  EXPECT_EQ(size, usual);
  EXPECT_EQ(cudaFree(stale), cudaErrorInvalidValue);
}

TEST_F(Api, RejectsBadFreesAndStaysUsable) {
  int* device = upload<int>({1, 2, 3});
  int* pinned = nullptr;
  ASSERT_OK(cudaMallocHost(&pinned, 4));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(device) % 256, 0U);
  EXPECT_EQ(cudaFree(device + 1), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(pinned), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFreeHost(device), cudaErrorInvalidValue);
  EXPECT_THAT(download(device, 3), ElementsAre(1, 2, 3));
  EXPECT_OK(cudaFree(device));
  EXPECT_EQ(cudaFree(device), cudaErrorInvalidValue);
  EXPECT_OK(cudaFree(nullptr));
  EXPECT_EQ(cudaMalloc(&device, std::size_t{1} << 50), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaMalloc(&device, SIZE_MAX), cudaErrorMemoryAllocation);
  EXPECT_THAT(download(upload<int>({4}), 1), ElementsAre(4));
}

TEST_F(Api, CountsFreeMemory) {
  std::size_t before = 0;
  std::size_t after = 0;
  std::size_t total = 0;
  void* memory = nullptr;
  ASSERT_OK(cudaMemGetInfo(&before, &total));
  ASSERT_OK(cudaMalloc(&memory, 16 << 20));
  ASSERT_OK(cudaMemGetInfo(&after, &total));
  EXPECT_LE(before, total);
  EXPECT_EQ(before - after, 16U << 20);
}

TEST_F(Api, RejectsCopiesThatLeaveTheirAllocation) {
  std::vector<int> host(2048);
  int* device = upload(sequence<int>(1000));
  EXPECT_EQ(cudaMemcpy(device, host.data(), 4004, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(host.data(), device + 999, 8, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(device, 0, 4001), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(host.data(), 0, 4), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(host.data(), device, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(device, host.data(), 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(download(device, 1000), sequence<int>(1000));
}

TEST_F(Api, CopiesInEveryDirection) {
  int* a = upload(sequence<int>(8));
  int* b = upload(std::vector<int>(8));
  int* pinned = nullptr;
  ASSERT_OK(cudaMallocHost(&pinned, 32));
  EXPECT_OK(cudaMemcpy(b + 1, a + 4, 12, cudaMemcpyDeviceToDevice));
  EXPECT_OK(cudaMemcpy(a, a, 32, cudaMemcpyDeviceToDevice));
  EXPECT_OK(cudaMemcpyPeer(b + 7, 0, a + 2, 0, 4));
  EXPECT_OK(cudaMemcpyAsync(pinned, b, 32, cudaMemcpyDefault));
  std::vector<int> host(8);
  EXPECT_OK(cudaMemcpy(host.data(), pinned, 32, cudaMemcpyHostToHost));
  EXPECT_THAT(host, ElementsAre(0, 4, 5, 6, 0, 0, 0, 2));
}

TEST_F(Api, CopiesOverlappingBytesAsIfThroughATemporary) {
  std::vector<Byte> expected = sequence<Byte>(4096);
  Byte* device = upload(expected);
  for (const auto [to, from] : {std::pair(16, 0), {0, 32}, {1, 4}, {7, 0}}) {
    EXPECT_OK(cudaMemcpyAsync(device + to, device + from, 4000, cudaMemcpyDeviceToDevice));
    std::memmove(&expected[to], &expected[from], 4000);
  }
  EXPECT_EQ(download(device, 4096), expected);
  Byte* rows = upload(sequence<Byte>(9));
  EXPECT_OK(cudaMemcpy2D(rows, 3, rows, 2, 2, 3, cudaMemcpyDeviceToDevice));
  EXPECT_THAT(download(rows, 9), ElementsAre(0, 1, 2, 2, 3, 5, 4, 5, 8));
}

TEST_F(Api, FillsAtEveryAlignment) {
  std::vector<Byte> expected(1024);
  Byte* device = upload(expected);
  Byte value = 0;
  for (int start : {0, 1, 15, 16, 127, 130}) {
    for (int size : {700, 256, 17, 16, 1}) {
      ASSERT_OK(cudaMemset(device + start, 0x100 + ++value, size));
      std::fill_n(expected.begin() + start, size, value);
      ASSERT_EQ(download(device, 1024), expected) << size << " bytes at " << start;
    }
  }
}

TEST_F(Api, CopiesAndFillsRectangles) {
  const std::vector<Byte> host = sequence<Byte>(15);
  Byte* pitched = nullptr;
  std::size_t pitch = 0;
  ASSERT_OK(cudaMallocPitch(&pitched, &pitch, 5, 3));
  EXPECT_EQ(pitch, 512U);
  Byte* packed = upload(std::vector<Byte>(12, 50));
  Byte* other = upload(std::vector<Byte>(12, 60));
  EXPECT_OK(cudaMemcpy2D(pitched, pitch, host.data(), 5, 5, 3, cudaMemcpyHostToDevice));
  EXPECT_OK(cudaMemset2D(pitched + pitch + 2, pitch, 99, 1, 2));
  EXPECT_OK(cudaMemcpy2D(packed + 1, 4, pitched + 1, pitch, 3, 3, cudaMemcpyDeviceToDevice));
  EXPECT_THAT(download(packed, 12), ElementsAre(50, 1, 2, 3, 50, 6, 99, 8, 50, 11, 99, 13));
  EXPECT_OK(cudaMemcpy2D(other + 3, 4, packed + 2, 4, 2, 2, cudaMemcpyDeviceToDevice));
  EXPECT_THAT(download(other, 12), ElementsAre(60, 60, 60, 2, 3, 60, 60, 99, 8, 60, 60, 60));
  std::vector<Byte> back(8);
  EXPECT_OK(cudaMemcpy2D(back.data(), 4, packed + 3, 5, 3, 2, cudaMemcpyDeviceToHost));
  EXPECT_THAT(back, ElementsAre(3, 50, 6, 0, 50, 11, 99, 0));
  EXPECT_EQ(cudaMemcpy2D(pitched, pitch, host.data(), 4, 5, 3, cudaMemcpyHostToDevice), cudaErrorInvalidPitchValue);
}

TEST_F(Api, CopiesAndFillsBoxes) {
  std::vector<Byte> host = sequence<Byte>(27);
  const cudaExtent whole = make_cudaExtent(3, 3, 3);
  cudaMemcpy3DParms in{};
  ASSERT_OK(cudaMalloc3D(&in.dstPtr, whole));
  in.srcPtr = make_cudaPitchedPtr(host.data(), 3, 3, 3);
  in.extent = whole;
  in.kind = cudaMemcpyHostToDevice;
  ASSERT_OK(cudaMemcpy3D(&in));
  ASSERT_OK(cudaMemset3D(in.dstPtr, 77, make_cudaExtent(2, 2, 2)));

  std::vector<Byte> corner(8);
  cudaMemcpy3DParms out{};
  out.srcPtr = in.dstPtr;
  out.srcPos = make_cudaPos(1, 1, 1);
  out.dstPtr = make_cudaPitchedPtr(corner.data(), 2, 2, 2);
  out.extent = make_cudaExtent(2, 2, 2);
  out.kind = cudaMemcpyDeviceToHost;
  ASSERT_OK(cudaMemcpy3D(&out));
  EXPECT_THAT(corner, ElementsAre(77, 14, 16, 17, 22, 23, 25, 26));
  out.srcPos.y = 2;
  EXPECT_EQ(cudaMemcpy3D(&out), cudaErrorInvalidValue);
}

TEST_F(Api, TellsWhatAPointerPointsTo) {
  const auto typeOf = [](const void* pointer) {
    cudaPointerAttributes attributes;
    EXPECT_OK(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.type;
  };
  std::vector<int> own(4096);
  int* pinned = nullptr;
  int* managed = nullptr;
  ASSERT_OK(cudaHostAlloc(&pinned, 64, cudaHostAllocWriteCombined));
  ASSERT_OK(cudaMallocManaged(&managed, 64));
  EXPECT_EQ(typeOf(upload<int>({1, 2}) + 1), cudaMemoryTypeDevice);
  EXPECT_EQ(typeOf(pinned + 3), cudaMemoryTypeHost);
  EXPECT_EQ(typeOf(managed + 3), cudaMemoryTypeManaged);
  EXPECT_EQ(typeOf(own.data()), cudaMemoryTypeUnregistered);
  unsigned flags = 0;
  EXPECT_OK(cudaHostGetFlags(&flags, pinned));
  EXPECT_EQ(flags, unsigned{cudaHostAllocWriteCombined | cudaHostAllocMapped});

  ASSERT_OK(cudaHostRegister(own.data(), 16384, cudaHostRegisterDefault));
  EXPECT_EQ(cudaHostRegister(own.data() + 8, 64, cudaHostRegisterDefault), cudaErrorHostMemoryAlreadyRegistered);
  EXPECT_EQ(typeOf(own.data()), cudaMemoryTypeHost);
  EXPECT_OK(cudaHostUnregister(own.data()));
  EXPECT_EQ(cudaHostUnregister(own.data()), cudaErrorHostMemoryNotRegistered);

  const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
  EXPECT_OK(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, gpu));
  EXPECT_OK(cudaMemPrefetchAsync(managed, 64, gpu, 0));
  EXPECT_EQ(cudaMemPrefetchAsync(upload<int>({1}), 4, gpu, 0), cudaErrorInvalidValue);
}

TEST_F(Api, TakesAPageableSourceBeforeAnAsynchronousCopyReturns) {
  cudaStream_t stream = nullptr;
  ASSERT_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  int* device = nullptr;
  ASSERT_OK(cudaMallocAsync(&device, 400, stream));
  const auto pause = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); };
  ASSERT_OK(cudaLaunchHostFunc(stream, pause, nullptr));
  std::vector<int> host(100, 7);
  ASSERT_OK(cudaMemcpyAsync(device, host.data(), 400, cudaMemcpyHostToDevice, stream));
  std::fill(host.begin(), host.end(), 0);
  ASSERT_OK(cudaMemcpyAsync(host.data(), device, 400, cudaMemcpyDeviceToHost, stream));
  EXPECT_THAT(host, Each(7));
  EXPECT_OK(cudaFreeAsync(device, stream));
  EXPECT_OK(cudaStreamSynchronize(stream));
}

TEST_F(Api, TrimsThePoolWithoutTouchingWhatIsInUse) {
  cudaMemPool_t pool = nullptr;
  ASSERT_OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  std::uint64_t threshold = UINT64_MAX;
  std::uint64_t stored = 0;
  EXPECT_OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  EXPECT_OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &stored));
  EXPECT_EQ(stored, threshold);
  Byte* kept = nullptr;
  Byte* freed = nullptr;
  ASSERT_OK(cudaMallocAsync(&kept, 2, nullptr));
  ASSERT_OK(cudaMallocAsync(&freed, 4 << 20, nullptr));
  EXPECT_OK(cudaMemsetAsync(kept, 9, 2));
  EXPECT_OK(cudaFreeAsync(freed, nullptr));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_OK(cudaMemPoolTrimTo(pool, 0));
  EXPECT_THAT(download(kept, 2), Each(9));
}

TEST_F(Api, RunsHostFunctionsInStreamOrder) {
  struct State {
    int* pinned;
    std::vector<int> seen;
  } state{};
  cudaStream_t stream = nullptr;
  ASSERT_OK(cudaStreamCreate(&stream));
  ASSERT_OK(cudaMallocHost(&state.pinned, 4));
  int* device = upload<int>({10, 20, 30});
  const auto note = [](cudaStream_t, cudaError_t status, void* data) {
    EXPECT_OK(status);
    static_cast<State*>(data)->seen.push_back(*static_cast<State*>(data)->pinned);
  };
  for (int i = 0; i < 3; ++i) {
    ASSERT_OK(cudaMemcpyAsync(state.pinned, device + i, 4, cudaMemcpyDeviceToHost, stream));
    ASSERT_OK(cudaStreamAddCallback(stream, note, &state, 0));
  }
  ASSERT_OK(cudaStreamDestroy(stream));
  ASSERT_OK(cudaDeviceSynchronize());
  EXPECT_THAT(state.seen, ElementsAre(10, 20, 30));
}

TEST_F(Api, TimesOnlyRecordedEventsThatHaveTiming) {
  cudaEvent_t timed = nullptr;
  cudaEvent_t untimed = nullptr;
  ASSERT_OK(cudaEventCreate(&timed));
  ASSERT_OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  float milliseconds = -1;
  EXPECT_OK(cudaEventQuery(timed));
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, timed, timed), cudaErrorInvalidResourceHandle);
  ASSERT_OK(cudaEventRecord(timed));
  ASSERT_OK(cudaEventRecord(untimed));
  ASSERT_OK(cudaEventSynchronize(untimed));
  EXPECT_OK(cudaStreamQuery(nullptr));
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, timed, untimed), cudaErrorInvalidResourceHandle);
  EXPECT_OK(cudaEventElapsedTime(&milliseconds, timed, timed));
  EXPECT_EQ(milliseconds, 0);
  EXPECT_EQ(cudaEventCreateWithFlags(&timed, 0x100), cudaErrorInvalidValue);
}

}  // namespace
}  // namespace cu2cl::test
