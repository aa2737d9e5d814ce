/* Programs include this part of vector_functions.h by name. */
#pragma once

#include "vector_functions.h"
