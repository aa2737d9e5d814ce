// The driver API's descriptions of textures, as the runtime API's.
#pragma once

#include "api/driver/entry.h"

namespace cu2cl::driver_api {

cudaResourceDesc resourceOf(const CUDA_RESOURCE_DESC& given);
cudaTextureDesc samplingOf(const CUDA_TEXTURE_DESC& given, const cudaResourceDesc& resource);

}  // namespace cu2cl::driver_api
