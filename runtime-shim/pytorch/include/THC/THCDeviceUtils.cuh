// The old names of these headers and their functions.
#pragma once

#include <ATen/ceil_div.h>

#include <ATen/cuda/DeviceUtils.cuh>

template <class T>
C10_HOST_DEVICE T THCCeilDiv(T count, T unit) {
  return at::ceil_div(count, unit);
}

template <class T>
C10_HOST_DEVICE T THCRoundUp(T count, T unit) {
  return at::round_up(count, unit);
}
