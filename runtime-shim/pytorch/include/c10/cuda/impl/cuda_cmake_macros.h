// Only a CUDA build of PyTorch generates this.
#pragma once

#define C10_CUDA_BUILD_SHARED_LIBS
