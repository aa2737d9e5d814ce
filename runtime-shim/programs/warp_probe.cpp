#include "programs/warp_probe.h"

#include "programs/kernel_source.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;

constexpr std::string_view kBuiltins =
    "kernel void probe(global uint* x) { cu_syncwarp(*x); *x = cu_ballot(*x, cu_shfl(*x, *x, *x, 32)); "
    "*x = cu_syncthreads_count(*x); }";

/// OpenCL leaves open which work-items make a sub-group, and what its functions do where only some of them come.
constexpr std::string_view kSubGroups = R"(
kernel void probe(global uint* isWrong) {
  const uint id = get_local_id(0);
  if (cu_shfl(~0u, id, 31 - id, 32) != (id ^ 31)) *isWrong = 1;
  if (id % 2 == 0) return;
  if (cu_activemask() != 0xaaaaaaaa || cu_shfl_xor(0xaaaaaaaa, id, 2, 32) != (id ^ 2)) *isWrong = 1;
})";

/// The factors are powers of two in each format, so that any order of summing is exact.
constexpr std::string_view kMatrixCores = R"(
kernel void probe(global uint* isWrong) {
  const uint3 base = (uint3)(0x3c003c00, 0x3f803f80, 0x01010101), step = (uint3)(0x400, 0x80, 1);
#pragma unroll
  for (int kind = 0; kind < 3; kind++) {
    uint words[6];
    for (uint i = 0; i < 6; i++) words[i] = base[kind] + ((6 * get_local_id(0) + i) * 2654435761u >> 7 & 0x30003) * step[kind];
    const cu_factors factors = {kind, true, true};
    if (any(cu_product_on_matrix_cores(factors, words, 2, 2) != cu_product_by_dots(factors, words, 2, 2))) *isWrong = 1;
  }
})";

std::string firstErrorIn(const std::string& log) {
  const std::size_t error = log.find("error");
  const std::size_t start = error == std::string::npos ? 0 : log.rfind('\n', error) + 1;
  return log.substr(start, log.find('\n', start) - start);
}

bool findsFault(const ClContext& clContext, const opencl::Program& program) {
  constexpr std::size_t kThreads = 96;
  cl_uint isWrong = 0;
  const opencl::Kernel kernel(cl().CreateKernel.create(program.get(), "probe"));
  const opencl::Buffer answer(
      cl().CreateBuffer.create(clContext.get(), CL_MEM_COPY_HOST_PTR, sizeof isWrong, &isWrong));
  opencl::setArgument(kernel.get(), 0, answer.get());
  cl_command_queue queue = clContext.serviceQueue();
  cl().EnqueueNDRangeKernel(queue, kernel.get(), 1, nullptr, &kThreads, &kThreads, 0, nullptr, nullptr);
  cl().EnqueueReadBuffer(queue, answer.get(), CL_TRUE, 0, sizeof isWrong, &isWrong, 0, nullptr, nullptr);
  return isWrong != 0;
}

std::string probe(const ClContext& clContext, std::string_view kernel, bool usesMatrixCores) {
  const std::string indent = "\n     ";
  const targets::Profile& device = clContext.device();
  const Target target = {.device = device, .warps = device.warps, .usesMatrixCores = usesMatrixCores};
  try {
    const opencl::Program program = clContext.buildProgram(withSupportLibrary(kernel, "probe", target));
    const bool isWrong = device.warps == targets::Warps::InSubGroups && findsFault(clContext, program);
    return isWrong ? indent + "a trial gave a wrong result" : "";
  } catch (const opencl::BuildError& error) {
    return indent + firstErrorIn(error.log());
  } catch (const opencl::Error& error) {
    return indent + error.what();
  }
}

}  // namespace

std::string probeWarps(const ClContext& clContext) {
  if (!clContext.device().warpsNeedProbe) return {};
  return probe(clContext, clContext.device().warps == targets::Warps::InSubGroups ? kSubGroups : kBuiltins, false);
}

std::string probeMatrixCores(const ClContext& clContext) {
  return clContext.device().subGroups.matrixOptions.empty() ? "" : probe(clContext, kMatrixCores, true);
}

}  // namespace cu2cl::runtime
