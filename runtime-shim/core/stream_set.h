// All the streams of one context.
#pragma once

#include <map>
#include <thread>

#include "core/stream.h"

namespace cu2cl::core {

class StreamSet {
 public:
  explicit StreamSet(Context& context);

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

  Context& context_;
  std::shared_ptr<Stream> legacy_;
  std::mutex mutex_;
  std::map<const Stream*, Member> members_;
  std::map<std::thread::id, std::shared_ptr<Stream>> perThread_;
};

}  // namespace cu2cl::core
