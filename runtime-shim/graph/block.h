// Device memory that a graph owns. It keeps its address from one launch to the next, though the program frees it.
#pragma once

#include <memory>

#include "context/context.h"

namespace cu2cl::graph {

class Block : public std::enable_shared_from_this<Block> {
 public:
  Block(runtime::Context& context, runtime::Allocation::Kind kind, std::size_t size);
  Block(const Block&) = delete;
  ~Block();

  /// Null if no block starts there.
  static std::shared_ptr<Block> at(const void* pointer);
  /// Call it before the context ends, and takes the memory with it.
  static void forgetAllOf(const runtime::Context& context);

  void* pointer() const { return runtime::pointerTo(allocation_.address); }
  bool suits(const runtime::Context& context, std::size_t size) const {
    return allocation_.owner == &context && size <= allocation_.size;
  }

  /// From the run of its allocation node until it is freed, the program has the block, and it outlives its graph.
  bool isLent() const;
  void lend();
  void takeBack();

 private:
  runtime::Allocation allocation_;
  std::shared_ptr<Block> loan_;
};

struct Footprint {
  std::uint64_t bytes = 0;
  std::uint64_t mostBytes = 0;
};

/// Of the blocks of allocation nodes on one device.
Footprint footprintOn(int ordinal);
void forgetMostBytesOn(int ordinal);

}  // namespace cu2cl::graph
