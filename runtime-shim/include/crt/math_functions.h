/* Old programs include this header by this name. */
#pragma once

#include "../math_functions.h"
