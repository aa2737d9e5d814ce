/* The integer types of fixed width. */
#pragma once

#include <stdint.h>
