// Convolutions as matrix products. Three maps relate images, weights and features: each gives one from the other two.
// A convolution, its transpose and all their gradients are among them.
#include <ATen/Context.h>
#include <ATen/OpMathType.h>
#include <ATen/ops/empty.h>
#include <c10/util/accumulate.h>

#include "launch/elementwise.h"
#include "launch/product.h"
#include "launch/reduction.h"
#include "operators/registry.h"
#include "operators/windows.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Tensor;

class Convolution {
 public:
  /// `images` gives only their shape and type.
  Convolution(const Tensor& images, const Tensor& weight, const WindowShape& shape, int64_t groups)
      : weight_(weight), groups_(groups) {
    require(groups > 0 && weight.size(0) % groups == 0 && images.size(1) == weight.size(1) * groups);
    windows_ = shape.over(images, counts_);
    area_ = c10::multiply_integers(counts_);
    rows_ = weight.numel() / weight.size(0);
    const int64_t columnsOfImage = narrow(groups * rows_ * area_);
    imagesAtOnce_ = std::max<int64_t>(kMostColumnElements / columnsOfImage, 1);
  }

  DimVector featureSizes() const { return joined({windows_.batch, weight_.size(0)}, counts_); }

  void findFeatures(const Tensor& features, const Tensor& images, const Tensor& bias) const {
    const Tensor weights = groupedWeights(weight_);
    forEachPart(images, features, [&](const Tensor& someImages, const Tensor& someFeatures) {
      const Tensor sums = emptyRows(weights.size(1), someImages);
      multiply(sums, weights, columnsOf(someImages));
      store(someFeatures, sums.view(someFeatures.transpose(0, 1).sizes()).transpose(0, 1), bias);
    });
  }

  void findImages(const Tensor& images, const Tensor& features, const Tensor& bias) const {
    const Tensor weights = groupedWeights(weight_).transpose(1, 2);
    forEachPart(images, features, [&](const Tensor& someImages, const Tensor& someFeatures) {
      // These are parts of sums, so halves would be rounded twice.
      const at::ScalarType type = at::toOpMathType(images.scalar_type());
      const bool isDirect = someImages.is_contiguous() && images.scalar_type() == type;
      const Tensor sums = isDirect ? someImages : someImages.new_empty(someImages.sizes(), type);
      const Tensor columns = emptyRows(rows_, sums);
      multiply(columns, weights, rowsOf(someFeatures));
      launch(kernels::fold, windowsOf(sums), columns.const_data_ptr(), sums.data_ptr());
      store(someImages, sums, bias);
    });
  }

  Tensor findWeight(const Tensor& images, const Tensor& features) const {
    const Tensor weight = weight_.new_empty(weight_.sizes());
    double kept = 0;
    forEachPart(images, features, [&](const Tensor& someImages, const Tensor& someFeatures) {
      multiply(groupedWeights(weight), rowsOf(someFeatures), columnsOf(someImages).transpose(1, 2), 1, kept);
      kept = 1;
    });
    return weight.contiguous(weight_.suggest_memory_format());
  }

 private:
  /// Bounds the memory that columns take.
  static constexpr int64_t kMostColumnElements = 1 << 27;

  void forEachPart(const Tensor& images, const Tensor& features,
                   c10::function_ref<void(const Tensor&, const Tensor&)> visit) const {
    for (int64_t first = 0; first < windows_.batch; first += imagesAtOnce_)
      visit(images.slice(0, first, first + imagesAtOnce_), features.slice(0, first, first + imagesAtOnce_));
  }

  kernels::Windows windowsOf(const Tensor& images) const {
    kernels::Windows windows = windows_;
    windows.type = *typeOf(images.scalar_type());
    windows.batch = narrow(images.size(0));
    return windows;
  }

  Tensor groupedWeights(const Tensor& weight) const { return weight.reshape({groups_, -1, rows_}); }
  /// For each group, a matrix with a column for every window of these images.
  Tensor emptyRows(int64_t rows, const Tensor& images) const {
    return images.new_empty({groups_, rows, images.size(0) * area_});
  }
  Tensor rowsOf(const Tensor& features) const {
    return features.transpose(0, 1).reshape({groups_, -1, features.size(0) * area_});
  }

  Tensor columnsOf(const Tensor& images) const {
    Tensor columns = emptyRows(rows_, images);
    launch(kernels::unfold, windowsOf(images), images.contiguous().const_data_ptr(), columns.data_ptr());
    return columns;
  }

  static void store(const Tensor& to, const Tensor& sums, const Tensor& bias) {
    if (bias.defined()) {
      const Tensor ofChannels = bias.view(joined(-1, DimVector(to.dim() - 2, 1)));
      mapInto(to, Function::Add, to.scalar_type(), {sums, ofChannels, 1});
    } else if (!to.is_same(sums)) {
      convert(to, sums);
    }
  }

  at::NoTF32Guard withoutTf32_;  ///< A program that allows it for products has not allowed it for convolutions.
  Tensor weight_;
  int64_t groups_;
  kernels::Windows windows_;
  DimVector counts_;
  int64_t area_;
  int64_t rows_;  ///< Of the columns of one group.
  int64_t imagesAtOnce_;
};

Tensor emptyBeside(const Tensor& input, const Tensor& weight, at::IntArrayRef sizes) {
  const bool inputDecides = input.suggest_memory_format() != at::MemoryFormat::Contiguous;
  return at::empty(sizes, input.options(), (inputDecides ? input : weight).suggest_memory_format());
}

DimVector transposedSizes(const Tensor& input, const Tensor& weight, const WindowShape& shape,
                          at::IntArrayRef outputPadding, int64_t groups) {
  DimVector sizes{input.size(0), weight.size(1) * groups};
  const int64_t axes = input.dim() - 2;
  for (int64_t axis = 0; axis < axes; ++axis) {
    const auto of = [&](at::IntArrayRef numbers) -> int64_t { return WindowShape::along(numbers, axis, axes); };
    const int64_t span =
        (input.size(2 + axis) - 1) * of(shape.stride) + of(shape.dilation) * (of(shape.kernel) - 1) + 1;
    sizes.push_back(span - 2 * of(shape.padding) + of(outputPadding));
    require(sizes.back() > 0 && of(outputPadding) >= 0);
  }
  require(groups > 0);
  return sizes;
}

Tensor convolve(const Tensor& input, const Tensor& weight, const Tensor& bias, const DimVector& stride,
                const DimVector& padding, const DimVector& dilation, bool isTransposed, const DimVector& outputPadding,
                int64_t groups) {
  requireReals({input, weight, bias});
  require(input.dim() > 2 && input.dim() == weight.dim());
  const int64_t channels = isTransposed ? weight.size(1) * groups : weight.size(0);
  require(!bias.defined() || bias.sizes() == at::IntArrayRef(channels));
  const WindowShape shape{weight.sizes().slice(2), stride, padding, dilation};
  if (isTransposed) {
    Tensor output = emptyBeside(input, weight, transposedSizes(input, weight, shape, outputPadding, groups));
    const Convolution convolution(output, weight, shape, groups);
    require(input.sizes() == convolution.featureSizes());
    convolution.findImages(output, input, bias);
    return output;
  }
  const Convolution convolution(input, weight, shape, groups);
  Tensor output = emptyBeside(input, weight, convolution.featureSizes());
  convolution.findFeatures(output, input, bias);
  return output;
}

Results convolveBackward(const Tensor& grad, const Tensor& input, const Tensor& weight, const DimVector& /*biasSizes*/,
                         const DimVector& stride, const DimVector& padding, const DimVector& dilation,
                         bool isTransposed, const DimVector& /*outputPadding*/, int64_t groups,
                         std::array<bool, 3> wanted) {
  requireReals({grad, input, weight});
  require(input.dim() > 2 && input.dim() == weight.dim() && grad.dim() == input.dim());
  const Tensor& images = isTransposed ? grad : input;
  const Tensor& features = isTransposed ? input : grad;
  const Convolution convolution(images, weight, {weight.sizes().slice(2), stride, padding, dilation}, groups);
  require(features.sizes() == convolution.featureSizes());
  Results results(3);
  if (wanted[0]) results[0] = emptyBeside(input, weight, input.sizes());
  if (wanted[0] && isTransposed) convolution.findFeatures(results[0], grad, {});
  if (wanted[0] && !isTransposed) convolution.findImages(results[0], grad, {});
  if (wanted[1]) results[1] = convolution.findWeight(images, features);
  if (wanted[2]) results[2] = reduce(Reducer::Sum, grad.scalar_type(), {grad}, ~dimensionsOf(grad, 1)).flatten();
  return results;
}

}  // namespace

void addConvolutions(Registry& registry) {
  // `convolution` calls this one, which is what `torch.jit.trace` records.
  registry.add("_convolution", convolve);
  registry.add("convolution_backward", convolveBackward);
}

}  // namespace cu2cl::pytorch
