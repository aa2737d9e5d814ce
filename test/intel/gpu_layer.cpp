// An OpenCL layer that passes Intel's runtime for CPUs off as the GPU that INTEL_GPU names. It saves each program in
// the folder INTEL_GPU_PROGRAMS, for the GPU's own compiler, and gives the CPU stand-ins for that compiler's builtins.
// With INTEL_GPU_SAVES_ONLY, the CPU builds nothing but the runtime's probes.
#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <regex>
#include <vector>

#include "layers/layer.h"

namespace {

using layer::answer;
using layer::driver;

struct Gpu {
  std::string_view name;
  std::size_t registerLanes;
  std::size_t largestWorkGroup;
  bool hasDouble;
  bool isArc;
};

constexpr Gpu kGpus[] = {{"tgllp", 8, 512, false, false}, {"dg2", 8, 1024, false, true}, {"bmg", 16, 1024, true, true}};

const Gpu& gpu() { return *std::ranges::find(kGpus, std::getenv("INTEL_GPU"), &Gpu::name); }

/// DPAS as the compiler's manual of vISA defines it, on registers that hold each element for all lanes in turn.
constexpr std::string_view kBuiltins = R"(
#define __builtin_IB_read_cycle_counter stand_in_cycles
__attribute__((overloadable)) ulong clock_read_device(void);
ulong stand_in_cycles(void) { return clock_read_device(); }
#ifdef CU2CL_DPAS
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LANES (2 * CU2CL_DPAS)
#if CU2CL_DPAS == 8
#define ROWS uint4
#define __builtin_IB_sub_group_fdpas_hf_hf_8_8 stand_in_halves
#define __builtin_IB_sub_group_fdpas_bf_bf_8_8 stand_in_bfloat16s
#define __builtin_IB_sub_group_idpas_s8_s8_8_8 stand_in_bytes
#else
#define ROWS uint2
#define __builtin_IB_sub_group32n16_fdpas_f_f_hf_hf_8_8 stand_in_halves
#define __builtin_IB_sub_group32n16_fdpas_f_f_bf_bf_8_8 stand_in_bfloat16s
#define __builtin_IB_sub_group32n16_idpas_s8_s8_8_8 stand_in_bytes
#endif
static __attribute__((always_inline)) uint word_at(uint4 operand, uint offset) {
  const uint source = get_sub_group_local_id() / LANES * LANES + offset % LANES;
  uint word = 0;
  for (uint i = 0; i < 4; ++i) {
    const uint element = sub_group_shuffle(operand[i], source);
    if (i == offset / LANES) word = element;
  }
  return word;
}
#define DPAS(name, Sums, dot)                                                        \
  __attribute__((always_inline)) Sums name(Sums c, ROWS rows, uint4 columns) {       \
    for (uint i = 0; i < 4; ++i) {                                                   \
      const uint offset = i * LANES + get_sub_group_local_id() % LANES;              \
      _Pragma("nounroll") for (uint depth = 0; depth < 8; ++depth) {                 \
        const uint a = word_at((uint4)(rows.lo, rows.hi PADDING), offset / CU2CL_DPAS * 8 + depth); \
        const uint b = word_at(columns, depth * CU2CL_DPAS + offset % CU2CL_DPAS);   \
        c[i] += dot;                                                                 \
      }                                                                              \
    }                                                                                \
    return c;                                                                        \
  }
#if CU2CL_DPAS == 8
#define PADDING
#else
#define PADDING , 0, 0
#endif
#define HALF(word, i) (float)as_half((ushort)(word >> 16 * i))
#define BYTES(i) (char)(a >> 8 * i) * (char)(b >> 8 * i)
DPAS(stand_in_halves, float4, HALF(a, 0) * HALF(b, 0) + HALF(a, 1) * HALF(b, 1))
DPAS(stand_in_bfloat16s, float4, as_float(a << 16) * as_float(b << 16) + as_float(a & ~0xffff) * as_float(b & ~0xffff))
DPAS(stand_in_bytes, int4, BYTES(0) + BYTES(1) + BYTES(2) + BYTES(3))
#endif
)";

std::mutex mutex;
std::map<cl_program, std::string> sources;
int savedPrograms = 0;

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info name, std::size_t room, void* to, std::size_t* size) {
  if (name == CL_PLATFORM_NAME) return layer::answerText("Intel(R) OpenCL Graphics", to, size);
  return driver->clGetPlatformInfo(platform, name, room, to, size);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, std::size_t room, void* to, std::size_t* size) {
  constexpr cl_device_info kFloatAtomicAbilities = 0x4231;
  const std::string extensions = "cl_khr_subgroup_ballot cl_khr_fp16 cl_khr_integer_dot_product";
  switch (name) {
  case CL_DEVICE_TYPE: return answer<cl_device_type>(CL_DEVICE_TYPE_GPU, to, size);
  case CL_DEVICE_NAME: return layer::answerText(std::string(gpu().name), to, size);
  case CL_DEVICE_EXTENSIONS:
    return layer::answerText(extensions + (gpu().isArc ? " cl_intel_subgroup_matrix_multiply_accumulate" : ""), to,
                             size);
  case CL_DEVICE_MAX_COMPUTE_UNITS:
  case CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL: return answer<cl_uint>(16, to, size);
  case CL_DEVICE_MAX_WORK_GROUP_SIZE: return answer(gpu().largestWorkGroup, to, size);
  case CL_DEVICE_MAX_PARAMETER_SIZE: return answer<std::size_t>(2048, to, size);
  case CL_DEVICE_SUB_GROUP_SIZES_INTEL: return answer(std::array<std::size_t, 2>{gpu().registerLanes, 32}, to, size);
  case CL_DEVICE_SVM_CAPABILITIES: return answer<cl_bitfield>(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, to, size);
  case CL_DEVICE_DOUBLE_FP_CONFIG: return answer<cl_bitfield>(gpu().hasDouble ? CL_FP_FMA : 0, to, size);
  case CL_DEVICE_SINGLE_FP_CONFIG:
    return answer<cl_bitfield>(gpu().isArc ? CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT : 0, to, size);
  case kFloatAtomicAbilities: return answer<cl_bitfield>(gpu().isArc ? 2 : 0, to, size);
  default: return driver->clGetDeviceInfo(device, name, room, to, size);
  }
}

/// As the runtime does when it knows the driver.
std::string withAllInlined(const std::string& source) {
  return "#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)\n" + source +
         "\n#pragma clang attribute pop\n";
}

cl_program createWithBuiltins(cl_context context, cl_uint /*count*/, const char** texts, const std::size_t* sizes,
                              cl_int* error) {
  const std::string source = layer::sourceOf(texts, sizes);
  cl_program program = layer::createProgram(context, std::string(kBuiltins) + withAllInlined(source), error);
  const std::lock_guard lock(mutex);
  sources[program] = source;
  return program;
}

/// Returns whether the program is one of the runtime's probes.
bool save(cl_program program, const char* options) {
  const std::lock_guard lock(mutex);
  const std::string stem = std::string(std::getenv("INTEL_GPU_PROGRAMS")) + '/' + std::to_string(savedPrograms++);
  std::ofstream(stem + ".cl") << sources[program];
  std::ofstream(stem + ".options") << options;
  return sources[program].find("void probe(") != std::string::npos;
}

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                    void (*notify)(cl_program, void*), void* data) {
  if (options == nullptr) options = "";
  const bool isProbe = save(program, options);
  if (!isProbe && std::getenv("INTEL_GPU_SAVES_ONLY") != nullptr) return CL_BUILD_PROGRAM_FAILURE;
  const std::regex onlyForGpus("-cl-intel-\\S+|-cl-fp32-\\S+");
  const std::string forCpu = std::regex_replace(options, onlyForGpus, "") + " -DCU2CL_INTEL_CPU";
  return driver->clBuildProgram(program, count, devices, forCpu.c_str(), notify, data);
}

}  // namespace

void layer::install(cl_icd_dispatch& own) {
  own.clGetPlatformInfo = getPlatformInfo;
  own.clGetDeviceInfo = getDeviceInfo;
  own.clCreateProgramWithSource = createWithBuiltins;
  own.clBuildProgram = buildProgram;
}
