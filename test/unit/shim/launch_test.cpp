// Launches of hand-written modules.
#include <cmath>
#include <cstring>

#include "context/device_properties.h"
#include "devices/devices.h"
#include "hand_module.h"
#include "launch/cooperation.h"

namespace cu2cl::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Launch = RuntimeTest;

const targets::Profile& device() { return runtime::currentContext().clContext().device(); }

TEST_F(Launch, RefusesANewSizeForAHeapInUse) {
  const HandModule user(kernel("use", {{Parameter::Kind::Heap, "heap"}}), "kernel void use(global ulong *heap) {}");
  EXPECT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  EXPECT_OK(launch(user.stub(), {1, 1}));
  EXPECT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  EXPECT_EQ(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20), cudaErrorInvalidValue);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Launch, TakesInteriorPointers) {
  const HandModule module = affineModule();
  unsigned* values = upload(sequence<unsigned>(8));
  ASSERT_OK(launch(module.stub(), {2, 2}, values + 3, 10, 1));
  EXPECT_THAT(download(values, 8), ElementsAre(0, 1, 2, 31, 41, 51, 61, 7));
}

TEST_F(Launch, TakesPointersThatAreNullOutOfBoundsOrNeverUsed) {
  const HandModule module(kernel("span", {pointer("before"), pointer("end"), pointer("none"), pointer("unused")}), R"(
kernel void span(global int *before, global const int *end, global int *none, global int *unused) {
  before[1] = end[-1] + (none == 0);
})");
  int* values = upload<int>({0, 40});
  int onStack = 0;
  ASSERT_OK(launch(module.stub(), {1, 1}, values - 1, values + 2, nullptr, &onStack));
  EXPECT_THAT(download(values, 2), ElementsAre(41, 40));
}

TEST_F(Launch, HandsOverOnlyTheHostMemoryThatTheKernelCanReach) {
  if (!device().hasRealAddresses()) GTEST_SKIP() << "no pointer can be stored";
  const HandModule module(kernel("follow", {pointer("table")}, {Feature::StoredPointers}), R"(
kernel void follow(global ulong *table) { *(global int *)*(global ulong *)table[0] += 1; })");
  constexpr std::size_t kSize = 4 << 20;
  int** link = nullptr;
  int* counter = nullptr;
  char* bystander = nullptr;
  ASSERT_OK(cudaMallocHost(&link, kSize));
  ASSERT_OK(cudaMallocManaged(&counter, kSize));
  ASSERT_OK(cudaMallocManaged(&bystander, kSize));
  runtime::Memory& memory = runtime::currentContext().memory();
  const bool isScanned = memory.source().hostAccess() == runtime::HostAccess::Unmapped;
  if (isScanned) {
    // The scan reads a slab's margins too, where a stale heap may hold any address.
    for (const auto& slab : memory.hostSlabs()) std::memset(runtime::pointerTo(slab->address), 0, slab->size);
  }
  *link = counter;
  *counter = 41;
  EXPECT_OK(launch(module.stub(), {1, 1}, upload<int**>({link})));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(*counter, 42);
  if (isScanned) {
    const auto isExposed = [&](const void* start) {
      return memory.isExposed(runtime::addressSpace().containing(runtime::addressOf(start))->slab->address);
    };
    EXPECT_TRUE(isExposed(link));
    EXPECT_TRUE(isExposed(counter));
    EXPECT_FALSE(isExposed(bystander));
  }
}

TEST_F(Launch, FollowsStoredPointersOrRefusesByName) {
  struct Pair {
    int* to;
    int** from;
  };
  const HandModule module(kernel("follow", {value("pair", sizeof(Pair))}, {Feature::StoredPointers}), R"(
typedef struct { ulong to, from; } Pair;
kernel void follow(Pair pair) { *(global int *)pair.to = *(global int *)*(global ulong *)pair.from; })");
  const Pair pair{upload<int>({0}), upload<int*>({upload<int>({5, 6}) + 1})};
  if (device().hasRealAddresses()) {
    ASSERT_OK(launch(module.stub(), {1, 1}, pair));
    EXPECT_THAT(download(pair.to, 1), ElementsAre(6));
  } else {
    EXPECT_THAT(errorsOf([&] { EXPECT_EQ(launch(module.stub(), {1, 1}, pair), cudaErrorNoKernelImageForDevice); }),
                AllOf(HasSubstr("test.cu:7: cannot launch kernel 'follow'"), HasSubstr("pointers stored in memory")));
  }
}

TEST_F(Launch, RejectsWhatCudaRejectsAndStaysUsable) {
  format::Kernel count = kernel("count", {pointer("n")});
  count.maxThreads = 64;
  const HandModule module(count, "kernel void count(global int *n) { atomic_inc(n); }");
  int* n = upload<int>({0});
  const cudaLaunchConfig_t shapes[] = {{0, 1},         {1, 0}, {1, 65}, {dim3(1, 65536), 1}, {1, dim3(65536, 65536)},
                                       {1, 1, 1 << 20}};
  for (const cudaLaunchConfig_t& shape : shapes) EXPECT_EQ(launch(module.stub(), shape, n), cudaErrorInvalidValue);
  EXPECT_EQ(cudaLaunchKernel(module.stub(), 1, 1, nullptr), cudaErrorInvalidValue);
  EXPECT_EQ(cudaLaunchKernel(&count, 1, 1, nullptr), cudaErrorInvalidDeviceFunction);
  cu2clLaunch(module.stub(), nullptr);
  EXPECT_EQ(cudaGetLastError(), cudaErrorMissingConfiguration);
  ASSERT_OK(launch(module.stub(), {dim3(2, 3), dim3(4, 4, 4)}, n));
  EXPECT_THAT(download(n, 1), ElementsAre(384));
}

TEST_F(Launch, NestsConfigurations) {
  const HandModule module = affineModule();
  unsigned* values = upload<unsigned>({1, 1, 1});
  cu2clPushConfiguration(1, 3);
  ASSERT_OK(launch(module.stub(), {1, 1}, values, 5, 0));
  unsigned two = 2;
  void* arguments[] = {&values, &two, &two};
  cu2clLaunch(module.stub(), arguments);
  EXPECT_THAT(download(values, 3), ElementsAre(12, 4, 4));
}

TEST_F(Launch, RunsABlockOf1024ThreadsThatWantManyRegisters) {
  const HandModule module(kernel("crowd", {pointer("p"), value("rounds")}), R"(
kernel void crowd(global uint *p, int rounds) {
  uint r[96], sum = 0;
#pragma unroll
  for (int i = 0; i < 96; ++i) r[i] = p[1024 + i];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < 96; ++i) r[i] += r[(i + 1) % 96] * get_local_id(0);
  }
#pragma unroll
  for (int i = 0; i < 96; ++i) sum += r[i];
  p[get_local_id(0)] = sum + get_local_id(0);
})");
  unsigned* values = upload(std::vector<unsigned>(1024 + 96, 1));
  ASSERT_OK(launch(module.stub(), {1, 1024}, values, 0));
  EXPECT_THAT(download(values + 1023, 1), ElementsAre(96 + 1023));
}

TEST_F(Launch, GivesAllTheDynamicSharedMemoryThatWasAskedFor) {
  const HandModule module(kernel("reverse", {pointer("p"), value("n"), dynamicShared()}), R"(
kernel void reverse(global int *p, int n, local uint4 *shared) {
  local int *tile = (local int *)shared;
  for (int i = get_local_id(0); i < n; i += 32) tile[i] = p[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < n; i += 32) p[i] = tile[n - 1 - i];
})");
  const cudaDeviceProp& properties = runtime::currentContext().properties();
  const std::size_t most = properties.sharedMemPerBlockOptin;
  const auto allow = [&](std::size_t bytes) {
    return cudaFuncSetAttribute(module.stub(), cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes));
  };
  EXPECT_EQ(allow(most + 1), cudaErrorInvalidValue);
  EXPECT_EQ(launch(module.stub(), {1, 32, properties.sharedMemPerBlock + 1}, nullptr, 0), cudaErrorInvalidValue);
  ASSERT_OK(allow(most));
  for (std::size_t bytes : {std::size_t{12}, properties.sharedMemPerBlock, most}) {
    std::vector<int> expected = sequence<int>(bytes / 4);
    int* values = upload(expected);
    std::ranges::reverse(expected);
    ASSERT_OK(launch(module.stub(), {1, 32, bytes}, values, static_cast<int>(expected.size())));
    EXPECT_EQ(download(values, expected.size()), expected) << bytes;
  }
  int blocks = 0;
  EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, module.stub(), 32, most));
  EXPECT_EQ(blocks, 1);
}

TEST_F(Launch, SuggestsABlockSizeWithinTheLaunchBounds) {
  format::Kernel bounded = kernel("bounded", {});
  bounded.maxThreads = 200;
  const HandModule module(bounded, "kernel void bounded(void) {}");
  int grid = 0;
  int block = 0;
  ASSERT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, module.stub()));
  const cudaDeviceProp& properties = runtime::currentContext().properties();
  const bool runsOneBlockAtATime = runtime::currentContext().clContext().device().isCpu;
  EXPECT_EQ(block, runsOneBlockAtATime ? 200 : 128);
  EXPECT_EQ(grid / properties.multiProcessorCount,
            runsOneBlockAtATime ? 1 : properties.maxThreadsPerMultiProcessor / 128);
}

TEST(Occupancy, CountsRegistersAsTheyAreHandedOut) {
  cudaDeviceProp device{};
  device.warpSize = 32;
  device.regsPerMultiprocessor = 65536;
  EXPECT_EQ(runtime::blocksThatShareRegisters(32, 256, device), 8);
  EXPECT_EQ(runtime::blocksThatShareRegisters(33, 256, device), 6);
  EXPECT_EQ(runtime::blocksThatShareRegisters(177, 32, device), 8);
  EXPECT_EQ(runtime::blocksThatShareRegisters(210, 128, device), 2);
  EXPECT_EQ(runtime::blocksThatShareRegisters(255, 1024, device), 1);
}

TEST_F(Launch, RoundsDivisionAndSquareRootCorrectly) {
  const HandModule module(kernel("divide", {pointer("p")}),
                          "kernel void divide(global float *p) { p += get_global_id(0); *p = sqrt(*p) / (*p + 3); }");
  std::vector<float> expected = sequence<float>(1024);
  float* values = upload(expected);
  for (float& x : expected) x = std::sqrt(x) / (x + 3);
  ASSERT_OK(launch(module.stub(), {8, 128}, values));
  EXPECT_EQ(download(values, 1024), expected);
}

TEST_F(Launch, InitialisesVariablesAndCopiesSymbols) {
  const HandModule module({.kernels = {kernel("bump", {variable("table", 0)})},
                           .variables = {{"table", "table", 16, 4096, false, {1, 0, 0, 0, 2}},
                                         {"link", "link", 16, 8, false, {}, {{8, 0, 4}}}}},
                          "kernel void bump(global int *table) { table[get_global_id(0)] += 10; }");
  const int seven = 7;
  ASSERT_OK(cudaMemcpyToSymbol(module.shadow(0), &seven, 4, 12));
  ASSERT_OK(launch(module.stub(), {1, 4}));
  std::vector<int> table(4);
  ASSERT_OK(cudaMemcpyFromSymbol(table.data(), module.shadow(0), 16));
  EXPECT_THAT(table, ElementsAre(11, 12, 10, 17));

  void* address = nullptr;
  std::vector<int*> link(2);
  ASSERT_OK(cudaGetSymbolAddress(&address, module.shadow(0)));
  ASSERT_OK(cudaMemcpyFromSymbol(link.data(), module.shadow(1), 16));
  EXPECT_THAT(link, ElementsAre(nullptr, static_cast<int*>(address) + 1));
  EXPECT_EQ(runtime::addressOf(address) % 4096, 0U);
  EXPECT_EQ(cudaFree(address), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpyToSymbol(module.shadow(0), &seven, 4, 13), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpyToSymbol(seven, &seven, 4), cudaErrorInvalidSymbol);

  ASSERT_OK(cudaDeviceReset());
  ASSERT_OK(cudaMemcpyFromSymbol(table.data(), module.shadow(0), 16));
  EXPECT_THAT(table, ElementsAre(1, 2, 0, 0));
}

TEST_F(Launch, SharesEveryKindOfHostMemory) {
  const HandModule module = affineModule();
  std::vector<unsigned> own(4);
  unsigned* pinned = nullptr;
  unsigned* managed = nullptr;
  ASSERT_OK(cudaMallocHost(&pinned, 16));
  ASSERT_OK(cudaMallocManaged(&managed, 16));
  ASSERT_OK(cudaHostRegister(own.data(), 16, cudaHostRegisterMapped));
  for (unsigned* host : {pinned, managed, own.data()}) {
    std::fill_n(host, 4, 1);
    ASSERT_OK(launch(module.stub(), {1, 3}, host + 1, 2, 1));
    ASSERT_OK(cudaDeviceSynchronize());
    host[2] = 50;
    unsigned* mapped = nullptr;
    ASSERT_OK(cudaHostGetDevicePointer(&mapped, host + 2, 0));
    ASSERT_OK(launch(module.stub(), {1, 2}, mapped, 2, 0));
    ASSERT_OK(cudaDeviceSynchronize());
    EXPECT_THAT(std::vector(host, host + 4), ElementsAre(1, 3, 100, 6));
  }
}

TEST_F(Launch, SharesAManagedVariable) {
  int total = 5;
  const HandModule module(
      {.kernels = {kernel("twice", {variable("total", 0)})}, .variables = {{"total", "total", 4, 4, true, {5}}}},
      "kernel void twice(global int *total) { *total *= 2; }");
  cu2clRegisterManagedVariable(module.handle(), &total, sizeof total, "total");
  for (int expected : {12, 26}) {
    ++total;
    ASSERT_OK(launch(module.stub(), {1, 1}));
    ASSERT_OK(cudaDeviceSynchronize());
    EXPECT_EQ(total, expected);
  }
}

TEST_F(Launch, UsesTheScheduledFormExceptOnNvidia) {
  format::Kernel both = kernel("plain", {pointer("p")});
  both.scheduledEntry = "scheduled";
  const HandModule module({.kernels = {both}},
                          "int two(void) { return 2; }\nkernel void plain(global int *p) { *p = 1; }",
                          "kernel void scheduled(global int *p) { *p = two(); }");
  int* form = upload<int>({0, 0}) + 1;
  ASSERT_OK(launch(module.stub(), {1, 1}, form));
  const bool native = device().warps == targets::Warps::Independent && !std::getenv("CU2CL_PORTABLE");
  EXPECT_THAT(download(form, 1), ElementsAre(native ? 1 : 2));
}

TEST_F(Launch, NamesTheSourceLineOfAnUntranslatedKernelAndStaysFailed) {
  const HandModule module({.key = "k", .name = "odd<int>", .location = "a.cu:3", .error = "a.cu:9:5: no such thing"},
                          "");
  EXPECT_EQ(errorsOf([&] { launch(module.stub(), {1, 1}); }),
            "cu2cl: a.cu:3: cannot launch kernel 'odd<int>': it could not be translated\na.cu:9:5: no such thing\n");
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorNoKernelImageForDevice);
}

TEST_F(Launch, ShowsAFailedBuildAgainstTheCudaSourceAndSparesOtherKernels) {
  const HandModule module({.kernels = {kernel("good", {pointer("p")}), kernel("bad", {pointer("p")})},
                           .files = {"main.cu", "helper.cuh"},
                           .lines = {{1, 0, 10}, {3, 1, 42}, {4, 0, 12}}},
                          "kernel void good(global int *p) { *p = 1; }\n"
                          "kernel void bad(global int *p) {\n"
                          "  *p = mystery;\n"
                          "}\n");
  int* flag = upload<int>({0});
  ASSERT_OK(launch(module.stub(0), {1, 1}, flag));
  EXPECT_THAT(download(flag, 1), ElementsAre(1));
  EXPECT_THAT(errorsOf([&] { EXPECT_EQ(launch(module.stub(1), {1, 1}, flag), cudaErrorInvalidKernelImage); }),
              AllOf(HasSubstr("kernel 'bad'"), testing::ContainsRegex("helper.cuh:42: OpenCL C:3:[^\n]*mystery")));
}

TEST_F(Launch, RunsAKernelWithDoubleOrRefusesItByName) {
  const HandModule module(kernel("third", {pointer("p")}, {Feature::Double}),
                          "kernel void third(global double *p) { *p /= 3; }");
  double* number = upload<double>({1});
  if (device().hasDouble) {
    ASSERT_OK(launch(module.stub(), {1, 1}, number));
    EXPECT_THAT(download(number, 1), ElementsAre(1.0 / 3));
  } else {
    EXPECT_THAT(errorsOf([&] { launch(module.stub(), {1, 1}, number); }),
                HasSubstr("kernel 'third': it needs double precision"));
  }
}

TEST_F(Launch, ExplainsADamagedModule) {
  const int stub = 0;
  cu2clModule* damaged = cu2clRegisterModule("{\"version\": 1, \"kern", "", nullptr);
  cu2clRegisterKernel(damaged, &stub, "k");
  EXPECT_THAT(errorsOf([&] { EXPECT_EQ(launch(&stub, {1, 1}), cudaErrorInvalidKernelImage); }),
              HasSubstr("cannot read this program's device code"));
  cu2clUnregisterModule(damaged);

  const HandModule module = affineModule();
  cu2clRegisterKernel(module.handle(), &stub, "absent");
  EXPECT_THAT(errorsOf([&] { EXPECT_EQ(launch(&stub, {1, 1}), cudaErrorInvalidDeviceFunction); }),
              HasSubstr("'absent'"));
}

TEST_F(Launch, FreesTheVariablesOfAnUnregisteredModule) {
  const format::Description description{.variables = {{"big", "big", 1 << 20}}};
  std::vector<std::size_t> freeBytes(2);
  for (std::size_t& bytes : freeBytes) {
    const HandModule module(description, "");
    void* address = nullptr;
    ASSERT_OK(cudaGetSymbolAddress(&address, module.shadow(0)));
    ASSERT_OK(cudaMemGetInfo(&bytes, nullptr));
  }
  EXPECT_EQ(freeBytes[0], freeBytes[1]);
}

}  // namespace
}  // namespace cu2cl::test
