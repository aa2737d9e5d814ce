/* All the types of the runtime, without its functions. */
#pragma once

#include "driver_types.h"
#include "vector_types.h"
