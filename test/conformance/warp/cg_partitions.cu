// Cooperative groups chosen at run time: coalesced threads, labelled and binary partitions, and tiles of a given size.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace cg = cooperative_groups;

static void check(cudaError_t e) {
  if (e == cudaSuccess) return;
  std::printf("error %s\n", cudaGetErrorName(e));
  std::exit(1);
}

// Each thread writes one value for each name. A row is shown as some of its values and a digest of all.
static void show(const char* title, const int* results, int threads, std::initializer_list<const char*> names) {
  check(cudaGetLastError());
  std::vector<int> row(threads);
  for (const char* name : names) {
    check(cudaMemcpy(row.data(), results, threads * sizeof(int), cudaMemcpyDeviceToHost));
    results += threads;
    unsigned digest = 7;
    for (int value : row) digest = (digest ^ digest >> 13) * 2654435761u + value;
    std::printf("%s %s:", title, name);
    for (int t : {0, 1, 2, 7, 33, 68, threads - 1}) std::printf(" %d", row[t]);
    std::printf(" digest %u\n", digest);
  }
}

struct Rows {
  int* next;
  __device__ explicit Rows(int* results) : next(results + cg::thread_block::thread_rank()) {}
  __device__ void add(int value) {
    *next = value;
    next += cg::thread_block::num_threads();
  }
};

__device__ int input() { return int(cg::thread_block::thread_rank() * 37 % 101) - 50; }

__device__ void exercise(const cg::coalesced_group& group, Rows rows) {
  const int v = input();
  rows.add(group.size() * 100 + group.thread_rank());
  rows.add(group.meta_group_size() * 100 + group.meta_group_rank());
  rows.add(group.shfl(v, 0) * 100 + group.shfl(v, group.size() - 1));
  rows.add(group.shfl_up(v, 2) * 100 + group.shfl_down(v, 3));
  rows.add(group.ballot(v > 0) * 4 + group.any(v > 40) * 2 + group.all(v > -45));
  rows.add(group.match_any(v & 3));
  int same;
  const unsigned matching = group.match_all(v > 45, same);
  rows.add(matching * 2 + same);
  rows.add(cg::reduce(group, v, cg::plus<int>()) * 100 + cg::reduce(group, v, cg::less<int>()));
  rows.add(__float_as_int(cg::reduce(group, 1.0f / (v + 51), cg::plus<float>())));
  rows.add(cg::inclusive_scan(group, v) * 100 + cg::exclusive_scan(group, v, cg::greater<int>()));
  rows.add(cg::invoke_one_broadcast(group, [](int a) { return a * 3; }, int(group.size())));
}

enum Way { Active, Labelled, Binary, Unanimous, Tiled };

__device__ cg::coalesced_group groupOf(Way way, int v) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  switch (way) {
  case Labelled: return cg::labeled_partition(warp, (v + 50) % 5);
  case Binary: return cg::binary_partition(cg::tiled_partition<16>(warp), v > 10);
  case Unanimous: return cg::binary_partition(warp, threadIdx.x < 64);
  case Tiled: return cg::tiled_partition(cg::binary_partition(warp, v & 1), 4);
  default: return cg::coalesced_threads();
  }
}

__global__ void partition(Way way, int* results) {
  if (way == Active && input() % 3 == 0) return;
  exercise(groupOf(way, input()), Rows(results));
}

__device__ int rotate(cg::thread_group& group, int* scratch, int value) {
  const int rank = group.thread_rank();
  scratch[rank] = value;
  group.sync();
  value = scratch[(rank + 1) % group.size()];
  cg::sync(group);
  return value;
}

__global__ void generic(unsigned size, int* results) {
  __shared__ int scratch[96];
  cg::thread_block block = cg::this_thread_block();
  Rows rows(results);
  rows.add(rotate(block, scratch, input()));
  cg::thread_group tile = cg::tiled_partition(block, size);
  rows.add(rotate(tile, scratch + block.thread_rank() - tile.thread_rank(), input()));
  cg::thread_group half = cg::tiled_partition(tile, size / 2);
  rows.add(rotate(half, scratch + block.thread_rank() - half.thread_rank(), input()));
  rows.add(cg::this_thread().size() * 10 + cg::this_thread().thread_rank());
}

int main() {
  const int threads = 96, bytes = 11 * threads * sizeof(int);
  int* results;
  check(cudaMalloc(&results, bytes));
  const char* titles[] = {"active", "labelled", "binary", "unanimous", "tiled"};
  for (Way way : {Active, Labelled, Binary, Unanimous, Tiled}) {
    check(cudaMemset(results, 0, bytes));
    partition<<<1, threads>>>(way, results);
    show(titles[way], results, threads,
         {"rank", "meta", "shfl", "up down", "votes", "match any", "match all", "reduce", "reals", "scans", "invoke"});
  }
  for (unsigned size : {32, 8}) {
    generic<<<1, dim3(8, 4, 3)>>>(size, results);
    show("generic", results, threads, {"block", "tile", "half", "thread"});
  }
}
