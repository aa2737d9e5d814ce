/* Programs include this part of cuda_fp6.h by name. */
#pragma once

#include "cuda_fp6.h"
