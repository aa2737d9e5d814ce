#include "programs/warp_probe.h"

#include "programs/kernel_source.h"

namespace cu2cl::runtime {

std::string probeWarps(const ClContext& clContext) {
  constexpr std::string_view kProbe =
      "kernel void probe(global uint* x) { cu_syncwarp(*x); *x = cu_ballot(*x, cu_shfl(*x, *x, *x, 32)); "
      "*x = cu_syncthreads_count(*x); }";
  if (!clContext.device().warpsNeedProbe) return {};
  try {
    clContext.buildProgram(withSupportLibrary(kProbe, "probe", clContext.device()));
    return {};
  } catch (const opencl::BuildError& error) {
    return "\n     " + error.log().substr(0, error.log().find('\n'));
  }
}

}  // namespace cu2cl::runtime
