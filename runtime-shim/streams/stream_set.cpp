#include "streams/stream_set.h"

#include "driver_types.h"

namespace cu2cl::runtime {

StreamSet::StreamSet(Context& owner, const ClContext& clContext, Memory& memory,
                     const std::atomic<std::size_t>& printfBytes)
    : owner_(owner),
      clContext_(clContext),
      memory_(memory),
      printfBytes_(printfBytes),
      legacy_(std::make_shared<Stream>(*this, cudaStreamDefault)) {}

std::shared_ptr<Stream> StreamSet::add(unsigned flags) {
  std::erase_if(members_, [](const auto& entry) {
    const std::shared_ptr<Stream>& stream = entry.second.stream;
    return stream.use_count() == 1 && !stream->output().pendingSince() && stream->isIdle();
  });
  auto stream = std::make_shared<Stream>(*this, flags);
  members_[stream.get()].stream = stream;
  hasMembers_ = true;
  return stream;
}

std::shared_ptr<Stream> StreamSet::create(unsigned flags) {
  const std::lock_guard lock(mutex_);
  return add(flags);
}

std::shared_ptr<Stream> StreamSet::perThread() {
  const std::lock_guard lock(mutex_);
  // The system reuses the ids of threads that have ended, so their streams do not pile up.
  std::shared_ptr<Stream>& stream = perThread_[std::this_thread::get_id()];
  if (!stream) stream = add(cudaStreamDefault);
  return stream;
}

std::vector<std::shared_ptr<Stream>> StreamSet::all() {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Stream>> streams = {legacy_};
  for (const auto& [key, member] : members_) streams.push_back(member.stream);
  return streams;
}

void StreamSet::orderImplicitly(Stream& stream) {
  if (!hasMembers_ || !stream.isBlocking()) return;
  const std::lock_guard lock(mutex_);
  if (&stream != legacy_.get()) return stream.follow(*legacy_, members_.at(&stream).legacySeen);
  for (auto& [key, member] : members_) {
    if (member.stream->isBlocking()) stream.follow(*member.stream, member.seenByLegacy);
  }
}

}  // namespace cu2cl::runtime
