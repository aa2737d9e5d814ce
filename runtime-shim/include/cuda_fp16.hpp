/* Programs include this part of cuda_fp16.h by name. */
#pragma once

#include "cuda_fp16.h"
