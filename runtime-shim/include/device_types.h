/* Programs include this for the qualifiers. */
#pragma once

#include "host_defines.h"
