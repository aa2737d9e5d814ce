// The windows of convolutions and poolings in one to three dimensions.
#pragma once

#include <ATen/core/Tensor.h>

#include "launch/support.h"

namespace cu2cl::pytorch {

/// Each list has a number for every axis, or one for all.
struct WindowShape {
  at::IntArrayRef kernel, stride, padding, dilation;

  static int along(at::IntArrayRef numbers, int64_t axis, int64_t axes) {
    require(numbers.size() == 1 || std::ssize(numbers) == axes);
    return narrow(numbers[numbers.size() == 1 ? 0 : axis]);
  }

  /// With `roundsUp`, a last window that starts within the input counts though it reaches past the padding.
  kernels::WindowAxis over(at::IntArrayRef lengths, int64_t axis, bool roundsUp = false) const {
    const auto of = [&](at::IntArrayRef numbers) { return along(numbers, axis, std::ssize(lengths)); };
    kernels::WindowAxis windows{narrow(lengths[axis]), 0, of(kernel), of(stride), of(padding), of(dilation)};
    require(windows.kernel > 0 && windows.stride > 0 && windows.padding >= 0 && windows.dilation > 0);
    const int64_t slack =
        lengths[axis] + 2 * int64_t{windows.padding} - int64_t{windows.dilation} * (windows.kernel - 1) - 1;
    require(slack >= 0);
    windows.output = narrow(slack / windows.stride + 1);
    if (roundsUp && slack % windows.stride != 0 && windows.output * windows.stride < windows.input + windows.padding)
      ++windows.output;
    return windows;
  }

  /// The images are [batch, channels, lengths...]. Sets `counts` to the number of windows along each axis.
  kernels::Windows over(const at::Tensor& images, at::DimVector& counts, bool roundsUp = false) const {
    const at::IntArrayRef lengths = images.sizes().slice(2);
    std::array<kernels::WindowAxis, 3> axes;
    require(!lengths.empty() && lengths.size() <= axes.size() && images.numel() <= INT_MAX);
    counts.clear();
    for (int64_t axis = 0; axis < std::ssize(lengths); ++axis) {
      axes[axes.size() - lengths.size() + axis] = over(lengths, axis, roundsUp);
      counts.push_back(axes[axes.size() - lengths.size() + axis].output);
    }
    return {*typeOf(images.scalar_type()), narrow(images.size(0)), narrow(images.size(1)), axes[0], axes[1], axes[2]};
  }
};

inline at::DimVector joined(at::IntArrayRef first, at::IntArrayRef second) {
  at::DimVector sizes(first);
  sizes.append(second.begin(), second.end());
  return sizes;
}

}  // namespace cu2cl::pytorch
