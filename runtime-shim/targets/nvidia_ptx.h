// What NVIDIA's OpenCL C cannot say, and is put into the PTX that its driver has built.
#pragma once

#include <optional>
#include <string>

#include "targets/driver.h"

namespace cu2cl::targets {

inline constexpr std::string_view kLastHeading = ".address_size 64";
/// What `placeDynamicShared` puts after that.
inline constexpr std::string_view kDynamicShared = " .extern .shared .align 16 .b8 cu_dynamic_shared[];";

/// The only entry, up to its body; empty if there are several entries, or none.
std::string_view headOfOnlyEntry(std::string_view ptx);

/// OpenCL C that compiles to PTX that cannot be assembled.
inline constexpr const char* kRefusedKernel = "\nkernel void cu_refused() { __asm__ volatile(\"refused;\"); }\n";
/// Returns whether the PTX had that kernel.
bool removeRefusedKernel(std::string& ptx);

/// Edits the PTX of `entry` so that the driver no longer knows which of its parameters are global pointers. It then
/// accepts any address, as CUDA does, and launches faster. Declaring them as integers in OpenCL C would slow the
/// kernel.
std::string hidePointerParameters(std::string ptx, const std::string& entry);

/// Makes the address of the dynamic shared memory of `entry` a constant, as it is in CUDA, and not a parameter that
/// loops load again and again. The driver still allocates by the parameter.
std::string placeDynamicShared(std::string ptx, const std::string& entry);

/// Gives the only entry its bounds, which OpenCL C cannot state. Without them the assembler spends fewer registers
/// than under nvcc, and so has fewer loads in flight.
std::string addLaunchBounds(std::string ptx, LaunchBounds bounds);

/// Nothing if the kernel has settled its registers itself: by a count of blocks, or by instructions that depend on
/// them.
std::optional<std::string> limitRegisters(std::string ptx, int registers);

/// NVIDIA's compiler targets `sm_90`, and refuses the instructions of `sm_90a` alone, such as `wgmma`. This turns the
/// `asm` statements that have them into comments of the PTX.
std::string hideOwnInstructions(std::string source);
/// Uncovers those in the built PTX, and gives it the target that they need.
std::string targetOwnArchitecture(std::string ptx);

}  // namespace cu2cl::targets
