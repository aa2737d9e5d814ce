// The costs of the runtime's own calls.
#include <cassert>

#include "bench.h"

__global__ void empty() {}

__global__ void idle(float* a, const float* b, const float* c, int count, int step, float factor) {
  if (step < 0) a[count] = b[0] * c[0] * factor;
}

__global__ void asserting(int step) { assert(step > 0); }

__global__ void increment(uint4* values) { ++values[blockIdx.x * blockDim.x + threadIdx.x].x; }

int main() {
  const size_t bytes = 64 << 20;
  const DeviceArray<unsigned char> source(randomValues<unsigned char>(bytes, 0, 256)), target(bytes), spare(4 * bytes);
  const DeviceArray<float> a(1), b(1), c(1);
  std::vector<unsigned char> pageable(bytes);
  void* pinned;
  CHECK(cudaMallocHost(&pinned, bytes));
  uint4* managed;
  CHECK(cudaMallocManaged(&managed, 4 * bytes));
  cudaEvent_t event, untimed;
  CHECK(cudaEventCreate(&event));
  CHECK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));

  int step = 0;
  const auto launch = [&] { idle<<<256, 256>>>(a.data(), b.data(), c.data(), 0, ++step, 1); };
  const auto copying = [](void* to, const void* from, size_t size) {
    return [=] { CHECK(cudaMemcpy(to, from, size, cudaMemcpyDefault)); };
  };
  const auto allocating = [](size_t size) { return [=] { const DeviceArray<char> memory(size); }; };
  return serve(
      {{"launch_empty", [] { empty<<<1, 1>>>(); }},
       {"launch_with_arguments", launch},
       {"launch_and_wait", [&] { launch(), CHECK(cudaDeviceSynchronize()); }},
       {"launch_with_assert", [&] { asserting<<<256, 256>>>(++step); }},
       {"launch_with_assert_and_wait", [&] { asserting<<<256, 256>>>(++step), CHECK(cudaDeviceSynchronize()); }},
       {"launch_and_record_event", [&] { launch(), CHECK(cudaEventRecord(event)); }},
       {"launch_and_record_untimed_event", [&] { launch(), CHECK(cudaEventRecord(untimed)); }},
       {"allocate_1KiB", allocating(1 << 10)},
       {"allocate_64MiB", allocating(bytes)},
       {"copy_4B_to_host", copying(pageable.data(), source.data(), 4)},
       {"copy_4B_to_device", copying(spare.data(), pageable.data(), 4)},
       {"copy_64MiB_to_pageable", copying(pageable.data(), source.data(), bytes)},
       {"copy_64MiB_to_pinned", copying(pinned, source.data(), bytes)},
       {"copy_64MiB_from_pageable", copying(spare.data(), pageable.data(), bytes)},
       {"copy_64MiB_from_pinned", copying(spare.data(), pinned, bytes)},
       {"copy_64MiB_on_device", copying(target.data(), source.data(), bytes)},
       {"copy_256MiB_onto_itself", copying(spare.data(), spare.data(), spare.bytes())},
       {"kernel_on_256MiB_managed", [&] { increment<<<4 * bytes / sizeof *managed / 256, 256>>>(managed); }},
       {"fill_256MiB", [&] { CHECK(cudaMemset(spare.data(), 7, spare.bytes())); }}},
      target);
}
