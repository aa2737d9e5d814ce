#pragma once

#include <c10/core/Device.h>

namespace cu2cl::pytorch {

/// Replaces -1 by the current device, and refuses one that does not exist.
c10::DeviceIndex resolveDevice(c10::DeviceIndex device);

/// Whether the devices are the host's own CPU, so that PyTorch's CPU kernels can work on their memory.
bool deviceIsHost();

}  // namespace cu2cl::pytorch
