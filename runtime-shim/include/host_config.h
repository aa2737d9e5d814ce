/* In the toolkit it refuses some host compilers. Old programs include it by name. */
#pragma once

#include "host_defines.h"
