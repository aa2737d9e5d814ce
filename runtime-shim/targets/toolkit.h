// The libraries of NVIDIA's toolkit, which have device memory, streams and errors that are not ours.
#pragma once

#include <string_view>

namespace cu2cl::targets {

inline constexpr const char* kToolkitMaker = "NVIDIA";

/// The driver's own library is left out: MPI and video libraries need it whatever the program does.
inline constexpr std::string_view kToolkitLibraries[] = {"libcudart", "libcublas",   "libcublasLt", "libcufft",
                                                         "libcurand", "libcusparse", "libcusolver", "libcudnn",
                                                         "libnccl",   "libnppc"};

}  // namespace cu2cl::targets
