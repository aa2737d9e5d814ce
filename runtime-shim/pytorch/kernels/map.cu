// Elementwise functions and conversions.
#include "functions.cuh"
#include "traversal.cuh"

namespace cu2cl::pytorch::kernels {
namespace {

template <class F, class T, class Result = T>
__global__ void mapElements(unsigned count, Offsets<1 + F::kArity> layout, Array<Result> output,
                            Inputs<T, F::kArity> inputs) {
  if (threadIndex() >= count) return;
  int offsets[1 + F::kArity] = {};
  layout.addTo(offsets, threadIndex());
  T arguments[F::kArity];
  inputs.read(offsets, arguments);
  output.set(offsets[0], static_cast<Result>(evaluate<F>(arguments)));
}

// One element for each thread leaves a GPU's memory half idle. So where the fastest dimension allows it, a thread takes
// a run of them.
constexpr int kRun = 4;

template <class Stored>
struct alignas(kRun * sizeof(Stored)) Run {
  Stored elements[kRun];
};

template <class Stored>
__device__ void loadRunOf(const void* data, int offset, float (&values)[kRun]) {
  const Run<Stored> run = at<Run<Stored>>(data, offset / kRun);
#pragma unroll
  for (int i = 0; i < kRun; ++i) values[i] = static_cast<float>(run.elements[i]);
}

__device__ void loadRun(const Array<float>& array, int offset, float (&values)[kRun]) {
  if (array.step == 0) {
    const float value = array[offset];
#pragma unroll
    for (int i = 0; i < kRun; ++i) values[i] = value;
    return;
  }
  if (array.type == Type::Float) return loadRunOf<float>(array.data, offset, values);
  if (array.type == Type::Half) return loadRunOf<__half>(array.data, offset, values);
  if (array.type == Type::BFloat16) return loadRunOf<__nv_bfloat16>(array.data, offset, values);
  loadRunOf<bool>(array.data, offset, values);
}

template <class Stored>
__device__ void storeRunOf(void* data, int offset, const float (&values)[kRun]) {
  Run<Stored> run;
#pragma unroll
  for (int i = 0; i < kRun; ++i) run.elements[i] = static_cast<Stored>(values[i]);
  at<Run<Stored>>(data, offset / kRun) = run;
}

__device__ void storeRun(const Array<float>& array, int offset, const float (&values)[kRun]) {
  if (array.type == Type::Float) return storeRunOf<float>(array.data, offset, values);
  if (array.type == Type::Half) return storeRunOf<__half>(array.data, offset, values);
  if (array.type == Type::BFloat16) return storeRunOf<__nv_bfloat16>(array.data, offset, values);
  storeRunOf<bool>(array.data, offset, values);
}

template <class F>
__global__ void mapRuns(unsigned count, Offsets<1 + F::kArity> layout, Array<float> output,
                        Inputs<float, F::kArity> inputs) {
  if (threadIndex() >= count) return;
  int offsets[1 + F::kArity] = {};
  layout.addTo(offsets, threadIndex() * kRun);
  float runs[F::kArity][kRun];
#pragma unroll
  for (int input = 0; input < F::kArity; ++input) loadRun(inputs.arrays[input], offsets[1 + input], runs[input]);
  float results[kRun];
#pragma unroll
  for (int i = 0; i < kRun; ++i) {
    float arguments[F::kArity];
#pragma unroll
    for (int input = 0; input < F::kArity; ++input) arguments[input] = runs[input][i];
    results[i] = evaluate<F>(arguments);
  }
  storeRun(output, offsets[0], results);
}

bool liesInRuns(const Operand& operand, int rank) {
  if (operand.strides[0] != 1 || operand.type == Type::Counter) return false;
  for (int dimension = 1; dimension < rank; ++dimension) {
    if (operand.strides[dimension] % kRun != 0) return false;
  }
  return reinterpret_cast<std::uintptr_t>(operand.data) % sizeof(Run<float>) == 0;
}

bool fitsRuns(const Traversal& traversal, int arity) {
  // A small array would gain nothing, and cost the build of a second kernel.
  constexpr int kLeastElements = 1 << 14;
  if (countOf(traversal, 0, traversal.rank) < kLeastElements || traversal.sizes[0] % kRun != 0) return false;
  for (int i = 1; i <= arity; ++i) {
    const Operand& input = traversal.operands[i];
    if (input.strides[0] != 0 && !liesInRuns(input, traversal.rank)) return false;
  }
  return liesInRuns(traversal.operands[0], traversal.rank);
}

template <class F, class T, class Result = T>
void launchMap(const Traversal& traversal, cudaStream_t stream) {
  const int count = countOf(traversal, 0, traversal.rank);
  const Offsets<1 + F::kArity> layout(traversal);
  const Array<Result> output(traversal.operands[0]);
  const Inputs<T, F::kArity> inputs(traversal);
  if constexpr (std::is_same_v<T, float> && std::is_same_v<Result, float>) {
    if (fitsRuns(traversal, F::kArity)) {
      mapRuns<F><<<divideUp(count / kRun, kThreads), kThreads, 0, stream>>>(count / kRun, layout, output, inputs);
      return;
    }
  }
  mapElements<F, T, Result><<<divideUp(count, kThreads), kThreads, 0, stream>>>(count, layout, output, inputs);
}

using Launcher = void (*)(const Traversal&, cudaStream_t);

template <class F, class T>
constexpr Launcher launcherOf() {
  if constexpr (contains<T>(F::kDomain)) return launchMap<F, T>;
  return nullptr;
}

struct Row {
  int arity;
  Launcher launchers[3];  ///< By `Arithmetic`.
};

template <class F>
constexpr Row rowOf() {
  return {F::kArity, {launcherOf<F, Integer>(), launcherOf<F, float>(), launcherOf<F, double>()}};
}

const Row kRows[] = {
#define CU2CL_FUNCTION(name, ...) rowOf<functions::name>(),
#include "functions.def"
};

Launcher launcherFor(Function function, Arithmetic arithmetic) {
  return kRows[static_cast<int>(function)].launchers[static_cast<int>(arithmetic)];
}

}  // namespace

int arityOf(Function function) { return kRows[static_cast<int>(function)].arity; }

bool isDefined(Function function, Arithmetic arithmetic) { return launcherFor(function, arithmetic) != nullptr; }

void map(Function function, Arithmetic arithmetic, const Traversal& traversal, cudaStream_t stream) {
  launcherFor(function, arithmetic)(traversal, stream);
}

void convert(const Traversal& traversal, cudaStream_t stream) {
  const Type to = traversal.operands[0].type;
  const Type from = traversal.operands[1].type;
  // A fraction is true, so it may not pass through an integer.
  const Arithmetic result = arithmeticOf(to == Type::Bool ? from : to);
  withNumber(arithmeticOf(from), [&]<class T>(T) {
    if constexpr (!std::is_integral_v<T>) {
      // A real saturates at the limits of `int`, which it would not by way of a wider integer.
      if (to == Type::Int32) return launchMap<functions::Identity, T, int>(traversal, stream);
    }
    withNumber(result, [&]<class Result>(Result) { launchMap<functions::Identity, T, Result>(traversal, stream); });
  });
}

}  // namespace cu2cl::pytorch::kernels
