/* Old programs include this part of device_functions.h by name. */
#pragma once

#include "../device_functions.h"
