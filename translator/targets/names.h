// The makers of devices, as messages and `--kernels-only` output name them. No translation depends on these.
#pragma once

namespace cu2cl::targets {

// The devices on which lanes run on their own, and PTX runs as it is.
inline constexpr const char* kPtxDevices = "NVIDIA's GPUs";
inline constexpr const char* kPtxNeed = "an NVIDIA GPU, for inline PTX";
inline constexpr const char* kIfPtxDevice = "#ifdef CU2CL_NVIDIA";
inline constexpr const char* kUnlessPtxDevice = "#ifndef CU2CL_NVIDIA";

// Those, and the devices on which lanes run in step.
inline constexpr const char* kWarpDevices = "NVIDIA's and AMD's GPUs";
inline constexpr const char* kIfWarpDevice = "#if defined(CU2CL_NVIDIA) || defined(CU2CL_AMD)";

// Those, and the devices whose sub-groups hold warps.
inline constexpr const char* kSubGroupDevices = "NVIDIA's, AMD's and Intel's GPUs";

// The devices that run the lane form.
inline constexpr const char* kLaneDevices = "CPUs";

inline constexpr const char* kDriverOptions =
    "  On NVIDIA's driver add -DCU2CL_NVIDIA=900, for compute capability 9.0.\n"
    "  On AMD's add -DCU2CL_AMD, and on PoCL -DCU2CL_POCL=3, for its version 3.";

inline constexpr const char* kSanitizerAdvice = "run the program under Oclgrind to check its memory accesses";

inline constexpr const char* kToolkitLibrary = "NVIDIA's library";
/// Build tools look for these words in the compiler's version.
inline constexpr const char* kCompilerBanner =
    "standing in for nvcc: NVIDIA (R) Cuda compiler driver\n"
    "It translates CUDA to OpenCL, and is not a product of NVIDIA's.";

/// Drivers' own headers define names that start so.
inline constexpr const char* kDriverTypePrefixes[] = {"POCL_"};
inline constexpr const char* kDriverFunctionPrefixes[] = {"amd_", "intel_", "arm_"};

/// The device for which the support library defines every primitive of the plain form.
inline constexpr const char* kMacrosOfWholeLibrary = "#define CU2CL_NVIDIA 900\n#define CU2CL_SPECIAL\n";

}  // namespace cu2cl::targets
