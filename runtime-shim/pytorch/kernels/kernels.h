// The kernels behind PyTorch's operators. They know nothing of PyTorch, so they are built once, with cu2cl, and serve
// every release of it. Each function queues its work, and a failure is left as the runtime's last error.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
namespace cu2cl::pytorch::kernels {

/// How elements are stored. The last two have no memory: a counter's elements are their own offsets.
enum class Type : int { Bool, UInt8, Int8, Int16, Int32, Int64, Half, BFloat16, Float, Double, Constant, Counter };

/// The type that a kernel calculates in. Each can load and store `Bool`, and besides that only its own family.
enum class Arithmetic : int { Integer, Float, Double };

constexpr Arithmetic arithmeticOf(Type type) {
  if (type <= Type::Int64) return Arithmetic::Integer;
  return type == Type::Double ? Arithmetic::Double : Arithmetic::Float;
}

constexpr int kMostDimensions = 6;
constexpr int kMostOperands = 9;

struct Operand {
  void* data = nullptr;
  Type type = Type::Constant;
  int strides[kMostDimensions] = {};  ///< In elements.
  std::int64_t integer = 0;           ///< With `real`, the value of a constant.
  double real = 0;
};

/// Arrays of one shape, with the fastest dimension first. Counts and offsets fit an `int`, and no size is zero.
struct Traversal {
  int rank = 0;
  int sizes[kMostDimensions] = {};
  Operand operands[kMostOperands];
};

enum class Function : int {
#define CU2CL_FUNCTION(name, ...) name,
#include "functions.def"
};

/// The number of its parameters.
int arityOf(Function function);
bool isDefined(Function function, Arithmetic arithmetic);

/// Sets the first operand to `function` of the others.
void map(Function function, Arithmetic arithmetic, const Traversal& traversal, cudaStream_t stream);
/// Sets the first operand to the second, whatever their types.
void convert(const Traversal& traversal, cudaStream_t stream);

/// The sums are of the `Function` of the same name.
enum class Reducer : int {
  Sum,
  SumOfAbs,
  SumOfSquare,
  SumOfMultiply,
  SumOfSquaredDifference,
  SumOfExpOfDifference,
  SumOfTimesNormalized,
  Product,
  Max,
  Min,
};

struct Reduction {
  Reducer reducer;
  Arithmetic arithmetic;
  Traversal traversal;  ///< The output, and then the inputs.
  int reducedRank;      ///< The first dimensions are the reduced ones.
  double factor = 1;    ///< For a sum of reals.
  /// Optionally, for `Max` and `Min`: where each was first found. It has the output's strides.
  std::int64_t* places = nullptr;
};

std::size_t scratchBytesOf(const Reduction& reduction);
void reduce(const Reduction& reduction, void* scratch, cudaStream_t stream);

enum class Access : int { Gather, Scatter, Accumulate };

/// The operands are the values, a table of their type, and indices. Each index moves the table's element by `step`.
/// One that is out of range fails an assertion.
struct Lookup {
  Access access;
  Traversal traversal;
  int size;
  int step;
  bool wrapsNegative;
};

void lookUp(const Lookup& lookup, cudaStream_t stream);

/// How the windows of a convolution or a pooling lie along one axis.
struct WindowAxis {
  int input = 1;
  int output = 1;
  int kernel = 1;
  int stride = 1;
  int padding = 0;
  int dilation = 1;
};

/// Images are dense, as [batch, channels, depth, height, width].
struct Windows {
  Type type;
  int batch;
  int channels;
  WindowAxis depth;
  WindowAxis height;
  WindowAxis width;
};

/// Columns are dense, as [channels, places in a window, batch, windows].
void unfold(const Windows& windows, const void* images, void* columns, cudaStream_t stream);
/// The adjoint of `unfold`.
void fold(const Windows& windows, const void* columns, void* images, cudaStream_t stream);
void findMaxima(const Windows& windows, const void* images, void* maxima, std::int64_t* places, cudaStream_t stream);

enum class Filter : int { Nearest, NearestExact, Linear, Cubic, Average, AdaptiveAverage };

/// Changes the length of the middle dimension of a dense array of `float` or `double`.
struct Resampling {
  Filter filter;
  Type type;
  int outer;
  int inner;
  WindowAxis axis;
  double scale;  ///< Inputs for each output.
  bool alignsCorners;
  bool countsPadding;
};

void resample(const Resampling& resampling, const void* input, void* output, cudaStream_t stream);
/// Adds the adjoint of `output` to `input`.
void resampleBackward(const Resampling& resampling, void* input, const void* output, cudaStream_t stream);

enum class Distribution : int { Uniform, Normal };

/// Fills a dense array of reals.
struct Draw {
  Distribution distribution;
  Type type;
  void* data;
  std::int64_t count;
  double first;   ///< The lower bound, or the mean.
  double second;  ///< The upper bound, or the standard deviation.
};

/// How far it moves a generator's offset.
std::uint64_t philoxStepsOf(const Draw& draw);
void draw(const Draw& draw, std::uint64_t seed, std::uint64_t offset, cudaStream_t stream);

}  // namespace cu2cl::pytorch::kernels
#pragma GCC visibility pop
