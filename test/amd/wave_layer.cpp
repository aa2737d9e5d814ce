// An OpenCL layer that passes a CPU driver off as AMD's, with stand-ins for the builtins that warp.cl uses. WAVE_LANES
// gives the width of a wave; with 0 the builtins are missing, as they may be in some release of the real driver.
#include <CL/cl_layer.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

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
const cl_icd_dispatch* driver = nullptr;

cl_int answer(const void* value, std::size_t size, void* to, std::size_t* sizeTo) {
  if (to != nullptr) std::memcpy(to, value, size);
  if (sizeTo != nullptr) *sizeTo = size;
  return CL_SUCCESS;
}

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info name, std::size_t room, void* to, std::size_t* size) {
  constexpr std::string_view kName = "AMD Accelerated Parallel Processing";
  if (name == CL_PLATFORM_NAME) return answer(kName.data(), kName.size() + 1, to, size);
  return driver->clGetPlatformInfo(platform, name, room, to, size);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, std::size_t room, void* to, std::size_t* size) {
  const cl_device_type type = CL_DEVICE_TYPE_GPU;
  if (name == CL_DEVICE_TYPE) return answer(&type, sizeof type, to, size);
  return driver->clGetDeviceInfo(device, name, room, to, size);
}

cl_program createProgram(cl_context context, cl_uint /*count*/, const char** texts, const std::size_t* sizes,
                         cl_int* error) {
  std::string source = sizes != nullptr ? std::string(*texts, *sizes) : *texts;
  if (const char* lanes = std::getenv("WAVE_LANES"); lanes != nullptr && *lanes != '0') {
    source = "#define WAVE_LANES " + std::string(lanes) + "\n#define WAVE_SLOTS " +
             std::to_string(reinterpret_cast<std::uintptr_t>(slots.data())) + "UL" + std::string(kBuiltins) + source;
  }
  const char* text = source.c_str();
  return driver->clCreateProgramWithSource(context, 1, &text, nullptr, error);
}

}  // namespace

cl_int clGetLayerInfo(cl_layer_info name, std::size_t /*room*/, void* to, std::size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  return name == CL_LAYER_API_VERSION ? answer(&version, sizeof version, to, size) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint /*entries*/, const cl_icd_dispatch* below, cl_uint* entries, const cl_icd_dispatch** table) {
  static cl_icd_dispatch own{};
  driver = below;
  own.clGetPlatformInfo = getPlatformInfo;
  own.clGetDeviceInfo = getDeviceInfo;
  own.clCreateProgramWithSource = createProgram;
  *entries = sizeof own / sizeof own.clGetPlatformInfo;
  *table = &own;
  return CL_SUCCESS;
}
