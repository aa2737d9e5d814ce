/* The driver API's header. Most programs include it only for the version, or out of habit. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
