/* Programs include this part of cuda_fp8.h by name. */
#pragma once

#include "cuda_fp8.h"
