/* Programs include this part of cuda_bf16.h by name. */
#pragma once

#include "cuda_bf16.h"
