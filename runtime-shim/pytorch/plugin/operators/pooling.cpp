// Max pooling.
#include "operators/registry.h"
#include "operators/windows.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Tensor;

template <int kAxes>
Results maxPool(const Tensor& self, const DimVector& kernel, const DimVector& stride, const DimVector& padding,
                const DimVector& dilation, bool roundsUp) {
  requireReals({self});
  require(self.dim() == kAxes + 1 || self.dim() == kAxes + 2);
  const Tensor images = (self.dim() == kAxes + 1 ? self.unsqueeze(0) : self).contiguous();
  DimVector counts;
  const kernels::Windows windows =
      WindowShape{kernel, stride.empty() ? kernel : stride, padding, dilation}.over(images, counts, roundsUp);
  for (const kernels::WindowAxis& axis : {windows.depth, windows.height, windows.width})
    require(axis.padding <= axis.kernel / 2);
  const Tensor maxima = self.new_empty(joined(self.sizes().slice(0, self.dim() - kAxes), counts));
  const Tensor places = self.new_empty(maxima.sizes(), at::kLong);
  require(maxima.numel() <= INT_MAX);
  launch(kernels::findMaxima, windows, images.const_data_ptr(), maxima.data_ptr(), places.data_ptr<int64_t>());
  return {maxima.contiguous(self.dim() == kAxes + 2 ? self.suggest_memory_format() : at::MemoryFormat::Contiguous),
          places};
}

template <int kAxes>
Tensor maxPoolBackward(const Tensor& grad, const Tensor& self, const DimVector& /*kernel*/, const DimVector& /*stride*/,
                       const DimVector& /*padding*/, const DimVector& /*dilation*/, bool /*roundsUp*/,
                       const Tensor& places) {
  requireReals({grad, self});
  requireAnyOrder();
  require(self.dim() > kAxes && grad.dim() == self.dim() && grad.sizes() == places.sizes());
  Tensor gradInput = self.new_zeros(self.sizes());
  gradInput.flatten(-kAxes).scatter_add_(-1, places.flatten(-kAxes), grad.flatten(-kAxes));
  return gradInput;
}

}  // namespace

void addPooling(Registry& registry) {
  registry.add("max_pool2d_with_indices", maxPool<2>);
  registry.add("max_pool3d_with_indices", maxPool<3>);
  registry.add("max_pool2d_with_indices_backward", maxPoolBackward<2>);
  registry.add("max_pool3d_with_indices_backward", maxPoolBackward<3>);
}

}  // namespace cu2cl::pytorch
