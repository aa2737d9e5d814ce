// Keeps freed memory for the stream that used it, since `cudaFree` waits for the device. Sizes are rounded as PyTorch
// rounds them, so programs see the figures that they are used to.
#pragma once

#include <c10/core/CachingDeviceAllocator.h>
#include <c10/cuda/CUDAStream.h>

#include <limits>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

namespace cu2cl::pytorch {

class BlockCache {
 public:
  using Stats = c10::CachingDeviceAllocator::DeviceStats;
  /// The stream in whose order a block may be used again. The host's memory has none.
  using Owner = std::optional<cudaStream_t>;

  struct Source {
    cudaError_t (*allocate)(void** address, std::size_t size);
    cudaError_t (*free)(void* address);
  };

  explicit BlockCache(Source source) : source_(source) {}

  /// Returns null if the memory has run out. The size may not be zero.
  void* allocate(std::size_t size, Owner owner);
  /// These two return whether the address is in a block of this cache.
  bool free(void* address);
  /// Once it is freed, the block will wait for the work that `stream` has then.
  bool recordUse(const void* address, c10::cuda::CUDAStream stream);
  void releaseUnused();

  void setLimit(std::size_t bytes);
  Stats stats();
  void resetPeaks();
  void resetTotals();

 private:
  /// A part of a segment, which is one allocation from the source.
  struct Block {
    char* segment;
    std::size_t size;
    Owner owner;
    bool isSmall;  ///< Small blocks have their own segments, so that they do not keep large ones from being released.
    bool isFree = false;
    std::size_t requested = 0;
    std::vector<c10::cuda::CUDAStream> users;
  };
  using Blocks = std::map<char*, Block>;
  using Place = Blocks::iterator;

  struct FreeBlock {
    Owner owner;
    bool isSmall;
    std::size_t size;
    char* address;
    auto operator<=>(const FreeBlock&) const = default;
  };

  struct WaitingBlock {
    Place place;
    std::vector<cudaEvent_t> events;
  };

  // These need the mutex.
  Place find(const void* address);
  Place takeFree(const FreeBlock& wanted);
  Place addSegment(const FreeBlock& wanted);
  void split(Place place, std::size_t size);
  void retire(Place place);
  void retireFinished(bool wait);
  void releaseFreeSegments();
  void list(Place place);
  void unlist(Place place);
  bool isWholeSegment(Place place) const;
  bool hasSuccessor(Place place) const;  ///< In its segment.

  Source source_;
  std::mutex mutex_;
  Blocks blocks_;
  std::set<FreeBlock> free_;
  std::list<WaitingBlock> waiting_;
  std::size_t limit_ = std::numeric_limits<std::size_t>::max();
  Stats stats_;
};

}  // namespace cu2cl::pytorch
