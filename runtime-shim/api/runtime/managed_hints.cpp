// Hints about where managed memory should be. Only prefetching acts; the rest are remembered for those who ask.
#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "api/runtime/allocation.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

struct Advice {
  bool isReadMostly = false;
  int preferred = cudaInvalidDeviceId;
  int lastPrefetched = cudaInvalidDeviceId;
  std::set<int> accessedBy;

  /// Keeps what also holds of `other`.
  void intersect(const Advice& other) {
    isReadMostly &= other.isReadMostly;
    if (preferred != other.preferred) preferred = cudaInvalidDeviceId;
    if (lastPrefetched != other.lastPrefetched) lastPrefetched = cudaInvalidDeviceId;
    std::erase_if(accessedBy, [&](int device) { return !other.accessedBy.contains(device); });
  }
};

/// Each entry holds from its address to the next one's.
class AdviceMap {
 public:
  static AdviceMap& instance() {
    static AdviceMap& map = *new AdviceMap;
    return map;
  }

  void forEachIn(Address start, std::size_t size, const std::function<void(Advice&)>& visit) {
    const std::lock_guard lock(mutex_);
    for (auto part = splitAt(start), end = splitAt(start + size); part != end; ++part) visit(part->second);
  }

  void forget(Address start, std::size_t size) {
    const std::lock_guard lock(mutex_);
    parts_.erase(parts_.upper_bound(start), parts_.lower_bound(start + size));
    if (const auto first = parts_.find(start); first != parts_.end()) first->second = {};
  }

 private:
  std::map<Address, Advice>::iterator splitAt(Address address) {
    return parts_.try_emplace(address, std::prev(parts_.upper_bound(address))->second).first;
  }

  std::mutex mutex_;
  std::map<Address, Advice> parts_ = {{0, {}}};
};

void checkManaged(const void* pointer, std::size_t size) {
  currentContext();
  const std::optional<Allocation> found = addressSpace().containing(addressOf(pointer));
  require(found && isManaged(*found) && found->holds(addressOf(pointer), size));
}

void forEachAdvice(const void* pointer, std::size_t size, const std::function<void(Advice&)>& visit) {
  checkManaged(pointer, size);
  AdviceMap::instance().forEachIn(addressOf(pointer), size, visit);
}

int numberOf(cudaMemLocation location) {
  require(location.type >= cudaMemLocationTypeDevice && location.type <= cudaMemLocationTypeHostNumaCurrent);
  if (location.type != cudaMemLocationTypeDevice) return cudaCpuDeviceId;
  deviceAt(location.id);
  return location.id;
}

void follow(cudaMemoryAdvise given, cudaMemLocation location, Advice& advice) {
  switch (given) {
  case cudaMemAdviseSetReadMostly: advice.isReadMostly = true; break;
  case cudaMemAdviseUnsetReadMostly: advice.isReadMostly = false; break;
  case cudaMemAdviseSetPreferredLocation: advice.preferred = numberOf(location); break;
  case cudaMemAdviseUnsetPreferredLocation: advice.preferred = cudaInvalidDeviceId; break;
  case cudaMemAdviseSetAccessedBy: advice.accessedBy.insert(numberOf(location)); break;
  case cudaMemAdviseUnsetAccessedBy: advice.accessedBy.erase(numberOf(location)); break;
  default: throw Error{cudaErrorInvalidValue};
  }
}

void answer(const Advice& advice, cudaMemRangeAttribute attribute, std::span<int> result) {
  require(attribute == cudaMemRangeAttributeAccessedBy || result.size() == 1);
  switch (attribute) {
  case cudaMemRangeAttributeReadMostly: result[0] = advice.isReadMostly; break;
  case cudaMemRangeAttributePreferredLocation: result[0] = advice.preferred; break;
  case cudaMemRangeAttributeLastPrefetchLocation: result[0] = advice.lastPrefetched; break;
  case cudaMemRangeAttributeAccessedBy:
    std::ranges::fill(result, cudaInvalidDeviceId);
    std::copy_n(advice.accessedBy.begin(), std::min(advice.accessedBy.size(), result.size()), result.begin());
    break;
  default: throw Error{cudaErrorInvalidValue};
  }
}

/// Memory that does not migrate, or not to that device, stays where it is.
void prefetch(const void* pointer, std::size_t size, int device, Stream& stream) {
  using Side = cu2cl::targets::Pager::Side;
  const std::optional<Allocation> memory = addressSpace().containing(addressOf(pointer));
  const bool isForHost = device == cudaCpuDeviceId;
  if (!memory || !pagerOf(*memory) || !(isForHost || device == memory->owner->ordinal())) return;
  const auto move = [=, pager = pagerOf(*memory)] {
    pager->move(addressOf(pointer), size, isForHost ? Side::Host : Side::Device);
  };
  stream.orderImplicitly();
  stream.isBusy() ? stream.callOnHost(move) : move();
}

}  // namespace

void cu2cl::api::forgetAdvice(const Allocation& allocation) {
  AdviceMap::instance().forget(allocation.address, allocation.size);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise given, cudaMemLocation location) {
  return enter([&] { forEachAdvice(pointer, size, [&](Advice& advice) { follow(given, location, advice); }); });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation location, unsigned flags,
                                 cudaStream_t handle) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = anyStreamOf(handle);
    require(flags == 0);
    const int device = numberOf(location);
    forEachAdvice(pointer, size, [&](Advice& advice) { advice.lastPrefetched = device; });
    prefetch(pointer, size, device, *stream);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size, unsigned flags) {
  return enter([&] {
    anyStreamOf(stream);
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle);
    checkManaged(pointer, size);
  });
}

cudaError_t cudaMemRangeGetAttribute(void* result, size_t resultSize, cudaMemRangeAttribute attribute,
                                     const void* pointer, size_t size) {
  return cudaMemRangeGetAttributes(&result, &resultSize, &attribute, 1, pointer, size);
}

cudaError_t cudaMemRangeGetAttributes(void** results, size_t* resultSizes, cudaMemRangeAttribute* attributes,
                                      size_t count, const void* pointer, size_t size) {
  return enter([&] {
    require(results && resultSizes && attributes && size > 0);
    Advice common;
    bool isFirst = true;
    forEachAdvice(pointer, size, [&](Advice& advice) {
      if (std::exchange(isFirst, false)) common = advice;
      common.intersect(advice);
    });
    for (std::size_t i = 0; i < count; ++i) {
      require(results[i] && resultSizes[i] % sizeof(int) == 0);
      answer(common, attributes[i], {static_cast<int*>(results[i]), resultSizes[i] / sizeof(int)});
    }
  });
}
