// The allocator's statistics, by the names that `torch.cuda.memory_stats` gives them.
#pragma once

#include <c10/core/CachingDeviceAllocator.h>

#include <utility>

namespace cu2cl::pytorch {

using c10::CachingDeviceAllocator::DeviceStats;
using StatArray = decltype(DeviceStats::allocation);

enum StatPool { kAllPools, kSmallPool, kLargePool };
constexpr const char* kStatPools[] = {"all", "small_pool", "large_pool"};

constexpr std::pair<const char*, StatArray DeviceStats::*> kStatArrays[] = {
    {"allocation", &DeviceStats::allocation},
    {"segment", &DeviceStats::segment},
    {"active", &DeviceStats::active},
    {"inactive_split", &DeviceStats::inactive_split},
    {"allocated_bytes", &DeviceStats::allocated_bytes},
    {"reserved_bytes", &DeviceStats::reserved_bytes},
    {"active_bytes", &DeviceStats::active_bytes},
    {"inactive_split_bytes", &DeviceStats::inactive_split_bytes},
    {"requested_bytes", &DeviceStats::requested_bytes},
};

constexpr std::pair<const char*, int64_t DeviceStats::*> kStatCounts[] = {
    {"num_alloc_retries", &DeviceStats::num_alloc_retries},
    {"num_ooms", &DeviceStats::num_ooms},
    {"num_device_alloc", &DeviceStats::num_device_alloc},
    {"num_device_free", &DeviceStats::num_device_free},
};

}  // namespace cu2cl::pytorch
