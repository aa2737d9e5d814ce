/* Programs include this part of device_atomic_functions.h by name. */
#pragma once

#include "device_atomic_functions.h"
