/* Programs include this part of curand_kernel.h by name. */
#pragma once

#include "curand_kernel.h"
