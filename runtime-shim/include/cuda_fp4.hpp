/* Programs include this part of cuda_fp4.h by name. */
#pragma once

#include "cuda_fp4.h"
