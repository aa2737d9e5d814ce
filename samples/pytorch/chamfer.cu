// A PyTorch extension for the chamfer distance between clouds of points. See fit.py.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

#include <ATen/cuda/Atomic.cuh>

constexpr int kThreads = 128;

template <typename T>
using Points = at::PackedTensorAccessor32<T, 2, at::RestrictPtrTraits>;

/// A block brings the targets through shared memory, a tile at a time.
template <typename T>
__global__ void findNearest(Points<T> points, Points<T> targets, T* distances, int64_t* nearest) {
  __shared__ T tile[kThreads][3];
  const int point = blockIdx.x * kThreads + threadIdx.x;
  const bool isPoint = point < points.size(0);
  T best = INFINITY;
  int bestTarget = 0;
  for (int first = 0; first < targets.size(0); first += kThreads) {
    const int count = min(kThreads, targets.size(0) - first);
    for (int axis = 0; axis < 3 && threadIdx.x < count; ++axis)
      tile[threadIdx.x][axis] = targets[first + threadIdx.x][axis];
    __syncthreads();
    for (int target = 0; isPoint && target < count; ++target) {
      T distance = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const T difference = points[point][axis] - tile[target][axis];
        distance += difference * difference;
      }
      if (distance < best) {
        best = distance;
        bestTarget = first + target;
      }
    }
    __syncthreads();
  }
  if (!isPoint) return;
  distances[point] = best;
  nearest[point] = bestTarget;
}

template <typename T>
__global__ void addGradients(const T* grad, Points<T> points, Points<T> targets, const int64_t* nearest,
                             Points<T> gradPoints, Points<T> gradTargets) {
  const int point = blockIdx.x * kThreads + threadIdx.x;
  if (point >= points.size(0)) return;
  for (int axis = 0; axis < 3; ++axis) {
    const T pull = 2 * grad[point] * (points[point][axis] - targets[nearest[point]][axis]);
    gradPoints[point][axis] = pull;
    gpuAtomicAdd(&gradTargets[nearest[point]][axis], -pull);
  }
}

template <typename T>
Points<T> pointsOf(const at::Tensor& tensor) {
  TORCH_CHECK(tensor.is_cuda() && tensor.dim() == 2 && tensor.size(1) == 3, "expected a CUDA tensor of n by 3");
  return tensor.packed_accessor32<T, 2, at::RestrictPtrTraits>();
}

int blocksFor(const at::Tensor& points) { return (points.size(0) + kThreads - 1) / kThreads; }

std::tuple<at::Tensor, at::Tensor> forward(const at::Tensor& points, const at::Tensor& targets) {
  const c10::cuda::CUDAGuard guard(points.device());
  const at::Tensor distances = points.new_empty(points.size(0));
  const at::Tensor nearest = points.new_empty(points.size(0), at::kLong);
  AT_DISPATCH_FLOATING_TYPES(points.scalar_type(), "forward", [&] {
    findNearest<<<blocksFor(points), kThreads, 0, at::cuda::getCurrentCUDAStream()>>>(
        pointsOf<scalar_t>(points), pointsOf<scalar_t>(targets), distances.data_ptr<scalar_t>(),
        nearest.data_ptr<int64_t>());
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return {distances, nearest};
}

std::tuple<at::Tensor, at::Tensor> backward(const at::Tensor& grad, const at::Tensor& points, const at::Tensor& targets,
                                            const at::Tensor& nearest) {
  const c10::cuda::CUDAGuard guard(points.device());
  const at::Tensor gradPoints = points.new_empty(points.sizes());
  const at::Tensor gradTargets = targets.new_zeros(targets.sizes());
  AT_DISPATCH_FLOATING_TYPES(points.scalar_type(), "backward", [&] {
    addGradients<<<blocksFor(points), kThreads, 0, at::cuda::getCurrentCUDAStream()>>>(
        grad.contiguous().data_ptr<scalar_t>(), pointsOf<scalar_t>(points), pointsOf<scalar_t>(targets),
        nearest.data_ptr<int64_t>(), pointsOf<scalar_t>(gradPoints), pointsOf<scalar_t>(gradTargets));
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return {gradPoints, gradTargets};
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("forward", forward);
  module.def("backward", backward);
}
