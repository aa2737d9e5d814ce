// All the streams of one context.
#pragma once

#include <map>
#include <thread>

#include "streams/stream.h"

namespace cu2cl::runtime {

class StreamSet {
 public:
  StreamSet(Context& owner, const ClContext& clContext, Memory& memory, const std::atomic<std::size_t>& printfBytes);

  Context& owner() const { return owner_; }
  const ClContext& clContext() const { return clContext_; }
  Memory& memory() const { return memory_; }
  Chainer& chainer() { return chainer_; }
  const std::atomic<std::size_t>& printfBytes() const { return printfBytes_; }

  const std::shared_ptr<Stream>& legacy() const { return legacy_; }
  /// What `cudaStreamPerThread` means to the calling thread.
  std::shared_ptr<Stream> perThread();
  /// The set keeps the stream until nobody else holds it and its work is done.
  std::shared_ptr<Stream> create(unsigned flags);
  std::vector<std::shared_ptr<Stream>> all();

  /// The legacy stream waits for every blocking stream, and each of those for the legacy stream.
  void orderImplicitly(Stream& stream);

 private:
  struct Member {
    std::shared_ptr<Stream> stream;
    // The submission counts at the latest wait in each direction.
    std::uint64_t seenByLegacy = 0;
    std::uint64_t legacySeen = 0;
  };

  std::shared_ptr<Stream> add(unsigned flags);

  Context& owner_;
  const ClContext& clContext_;
  Memory& memory_;
  const std::atomic<std::size_t>& printfBytes_;
  Chainer chainer_{clContext_};
  std::shared_ptr<Stream> legacy_;
  std::mutex mutex_;
  std::map<const Stream*, Member> members_;
  std::atomic<bool> hasMembers_ = false;  ///< Most programs have none, and their launches then take no lock here.
  std::map<std::thread::id, std::shared_ptr<Stream>> perThread_;
};

}  // namespace cu2cl::runtime
