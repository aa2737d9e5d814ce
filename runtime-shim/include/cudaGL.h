/* The driver API's way to OpenGL's buffers and images. */
#pragma once

#include "cuda.h"
#include "cuda_gl_interop.h"
