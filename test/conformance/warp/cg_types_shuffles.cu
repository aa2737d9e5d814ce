// The result types of cooperative groups, and shuffles of structs and 16-bit reals.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>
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

#define GIVES(Group, call, Type) \
  static_assert(std::is_same<decltype(std::declval<cg::Group&>().call), Type>::value, #call)
GIVES(thread_group, size(), unsigned long long);
GIVES(thread_group, thread_rank(), unsigned long long);
GIVES(thread_block, size(), unsigned);
GIVES(thread_block, thread_rank(), unsigned);
GIVES(thread_block, group_index(), dim3);
GIVES(grid_group, thread_rank(), unsigned long long);
GIVES(grid_group, num_blocks(), unsigned long long);
GIVES(grid_group, block_rank(), unsigned long long);
GIVES(coalesced_group, size(), unsigned);
GIVES(coalesced_group, thread_rank(), unsigned);
GIVES(coalesced_group, meta_group_rank(), unsigned);
GIVES(coalesced_group, any(1), int);
GIVES(thread_block_tile<8>, size(), unsigned);
GIVES(thread_block_tile<8>, thread_rank(), unsigned);
GIVES(thread_block_tile<8>, meta_group_size(), unsigned);
GIVES(thread_block_tile<8>, any(1), int);
GIVES(thread_block_tile<8>, ballot(1), unsigned);
GIVES(thread_block_tile<8>, shfl(short(), 0), short);
GIVES(thread_block_tile<64>, thread_rank(), unsigned);
static_assert(cg::thread_block_tile<16>::size() == 16, "a constant");

struct Best {
  float score;
  short index;
  char mark;
};

__global__ void shuffles(const int* table, int* results) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  const int v = input();
  Rows rows(results);
  const char3 bytes = tile.shfl_xor(make_char3(v, v + 1, v + 2), 5);
  rows.add(bytes.x * 10000 + bytes.y * 100 + bytes.z + tile.shfl_up(char(v), 1) + tile.shfl(v > 0, 2));
  rows.add(int(tile.shfl_down(table[threadIdx.x] * 1000LL, 3) / 999));
  const Best best = cg::reduce(tile, Best{v * 0.5f, short(threadIdx.x), char(v)},
                               [](const Best& a, const Best& b) { return a.score > b.score ? a : b; });
  rows.add(best.index * 100 + best.mark);
  rows.add(__half2float(cg::reduce(tile, __int2half_rn(v), cg::plus<__half>())));
  rows.add(tile.match_any(v & 1));
  int same;
  rows.add(tile.match_all(v > 45, same));

  const __half2 halves = __shfl_xor_sync(~0u, __floats2half2_rn(v, 2 * v), 9);
  rows.add(__low2float(halves) * 1000 + __high2float(halves) + __half2float(__shfl_sync(~0u, halves.x, 3, 4)));
  const __nv_bfloat162 pair = __shfl_up_sync(~0u, __floats2bfloat162_rn(v, 2 * v), 2, 16);
  rows.add(__low2float(pair) * 1000 + __high2float(pair) + __bfloat162float(__shfl_down_sync(~0u, pair.y, 5)));
}

int main() {
  std::vector<int> values(128);
  for (int i = 0; i < 128; ++i) values[i] = i * 1234567;
  int *table, *results;
  check(cudaMalloc(&table, 128 * sizeof(int)));
  check(cudaMemcpy(table, values.data(), 128 * sizeof(int), cudaMemcpyHostToDevice));
  check(cudaMalloc(&results, 8 * 96 * sizeof(int)));
  shuffles<<<1, 96>>>(table, results);
  show("shuffle", results, 96, {"bytes", "wide", "struct", "half sum", "match any", "match all", "half", "bfloat16"});
}
