// Tiles of several warps, tiles within them, and the order in which reductions and scans combine values.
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

struct Unordered {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 3 + b; }
};

template <unsigned Size>
__device__ void exercise(const cg::thread_block_tile<Size>& tile, Rows rows) {
  const int v = input();
  rows.add(tile.meta_group_size() * 100000 + tile.meta_group_rank() * 1000 + tile.thread_rank());
  rows.add(tile.shfl(v, Size - 3) * 4 + tile.any(v == 50) * 2 + tile.all(v != -49));
  rows.add(cg::reduce(tile, v, cg::plus<int>()));
  rows.add(__float_as_int(cg::reduce(tile, 1.0f / (v + 51), cg::plus<float>())));
  rows.add(cg::inclusive_scan(tile, v) * 100 + cg::exclusive_scan(tile, v, cg::greater<int>()));
  rows.add(__float_as_int(cg::inclusive_scan(tile, 1.0f / (v + 51))));
  rows.add(cg::inclusive_scan(tile, unsigned(v), Unordered()));
  // The tiles do not wait for each other.
  int total = 0;
  for (unsigned i = 0; i < tile.meta_group_rank() % 3; ++i) total += cg::reduce(tile, v + total, cg::bit_xor<int>());
  rows.add(total);
}

template <unsigned Size>
__global__ void tiles(int* results) {
  __shared__ cg::block_tile_memory<256> memory;
  exercise<Size>(cg::tiled_partition<Size>(cg::this_thread_block(memory)), Rows(results));
}

__global__ void nested(int* results) {
  __shared__ int scratch[256];
  const cg::thread_block block = cg::this_thread_block();
  const auto half = cg::tiled_partition<128>(block);
  const auto quarter = cg::tiled_partition<64>(half);
  const auto eight = cg::tiled_partition<8>(quarter);
  Rows rows(results);
  scratch[block.thread_rank()] = input();
  half.sync();
  rows.add(scratch[block.thread_rank() ^ 127]);
  rows.add(int(cg::reduce(quarter, input() * 10000000000LL, cg::plus<long long>()) / 1000000000));
  rows.add(quarter.meta_group_rank() * 1000 + eight.meta_group_size() * 10 + eight.meta_group_rank());
}

template <unsigned Size>
void run(const char* title, int* results) {
  tiles<Size><<<1, dim3(64, 4)>>>(results);
  show(title, results, 256, {"rank", "shfl votes", "sum", "real sum", "scans", "real scan", "order", "apart"});
}

int main() {
  int* results;
  check(cudaMalloc(&results, 8 * 256 * sizeof(int)));
  run<8>("8", results);
  run<64>("64", results);
  run<256>("256", results);
  nested<<<1, 256>>>(results);
  show("nested", results, 256, {"sync", "wide sum", "meta"});
}
