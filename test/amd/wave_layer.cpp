// An OpenCL layer that passes a CPU driver off as AMD's, with stand-ins for the builtins that warp.cl uses. WAVE_LANES
// gives the width of a wave; with 0 the builtins are missing, as they may be in some release of the real driver.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "layers/layer.h"

namespace {

constexpr std::size_t kMostGroups = 64;

/// Lanes meet at a barrier of the whole work-group, so all of a block must come to each builtin. Waves are seen to be
/// full at compile time, since PoCL's time doubles with each branch around a barrier.
constexpr std::string_view kBuiltins = R"(
static uint wave_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}
static ulong wave_lanes_below(void) { return (1UL << wave_rank() % WAVE_LANES) - 1; }
static global uint* wave_post(uint value) {
  global uint* group = (global uint*)WAVE_SLOTS + 1024 * get_group_id(0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  group[wave_rank()] = value;
  barrier(CLK_GLOBAL_MEM_FENCE);
  return group + (wave_rank() & -WAVE_LANES);
}
static ulong wave_nonzero(uint value) {
  global const uint* lanes = wave_post(value);
  const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint first = wave_rank() & -WAVE_LANES;
  ulong mask = 0;
  for (uint lane = 0; lane < WAVE_LANES; ++lane)
    mask |= (ulong)(first + lane < size && lanes[lane] != 0) << lane;
  return mask;
}
#define __builtin_amdgcn_mbcnt_lo(mask, base) ((base) + popcount((mask) & (uint)wave_lanes_below()))
#define __builtin_amdgcn_mbcnt_hi(mask, base) ((base) + popcount((mask) & (uint)(wave_lanes_below() >> 32)))
#define __builtin_amdgcn_ds_bpermute(address, value) wave_post(value)[(address) / 4 % WAVE_LANES]
#define __builtin_amdgcn_uicmp(value, zero, notEqual) \
  (__builtin_constant_p(value) && (value) ? ~0UL >> (64 - WAVE_LANES) : wave_nonzero(value))
local ulong* __get_scratch_lds(void) { return 0; }  // Only the probe, which is never run, needs it.
#define __builtin_amdgcn_fence(order, scope)
#define __builtin_amdgcn_wave_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define cu_schedule_lanes the_scheduled_form_is_not_under_test(
)";

std::array<std::uint32_t, kMostGroups * 1024> slots;

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info name, std::size_t room, void* to, std::size_t* size) {
  if (name == CL_PLATFORM_NAME) return layer::answerText("AMD Accelerated Parallel Processing", to, size);
  return layer::driver->clGetPlatformInfo(platform, name, room, to, size);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, std::size_t room, void* to, std::size_t* size) {
  if (name == CL_DEVICE_TYPE) return layer::answer<cl_device_type>(CL_DEVICE_TYPE_GPU, to, size);
  return layer::driver->clGetDeviceInfo(device, name, room, to, size);
}

cl_program createWithBuiltins(cl_context context, cl_uint /*count*/, const char** texts, const std::size_t* sizes,
                              cl_int* error) {
  std::string source = layer::sourceOf(texts, sizes);
  if (const char* lanes = std::getenv("WAVE_LANES"); lanes != nullptr && *lanes != '0') {
    source = "#define WAVE_LANES " + std::string(lanes) + "\n#define WAVE_SLOTS " +
             std::to_string(reinterpret_cast<std::uintptr_t>(slots.data())) + "UL" + std::string(kBuiltins) + source;
  }
  return layer::createProgram(context, source, error);
}

}  // namespace

void layer::install(cl_icd_dispatch& own) {
  own.clGetPlatformInfo = getPlatformInfo;
  own.clGetDeviceInfo = getDeviceInfo;
  own.clCreateProgramWithSource = createWithBuiltins;
}
