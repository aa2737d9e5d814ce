/* Of the toolkit's header, only the primitives: its classes were replaced by those of <cuda/pipeline>. */
#pragma once

#include "cuda_pipeline_primitives.h"
