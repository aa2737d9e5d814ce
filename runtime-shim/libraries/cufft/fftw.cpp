// The functions of cufftw.h.
#include <cufftw.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "common/staging.h"
#include "common/status.h"
#include "cufft/transform.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::fft;

namespace {

struct Kind {
  cufftType type;
  size_t inBytes, outBytes;  ///< Of an element.
  int sign = 0;
};

/// As the guru interface has them: the last axis is the one that a real transform halves.
struct Layout {
  std::vector<fftw_iodim64> axes;
  std::vector<fftw_iodim64> batch;
};

/// The arguments of the advanced interface for one array.
struct Array {
  const int* extents = nullptr;
  ptrdiff_t stride = 1;
  ptrdiff_t distance = 0;
};

void requireLayout(bool holds) {
  requireSupport(holds, CUFFT_NOT_SUPPORTED,
                 "cuFFTW takes up to three axes and one batch, with positive sizes and strides");
}

class FftwPlan {
 public:
  FftwPlan(const Kind& kind, const Layout& layout, void* in, void* out)
      : kind_(kind), description_(describe(kind, layout)), transform_(description_, nullptr), in_(in), out_(out) {}

  void run() { run(in_, out_); }

  void run(void* in, void* out) {
    const std::scoped_lock lock(mutex_);
    const size_t inBytes = spanOf(*description_.inputSteps, kind_.inBytes > kind_.outBytes) * kind_.inBytes;
    const size_t outBytes = spanOf(*description_.outputSteps, kind_.outBytes > kind_.inBytes) * kind_.outBytes;
    const Staged output(out, in == out ? std::max(inBytes, outBytes) : outBytes);
    transform_.run(in == out ? output.get() : Staged(in, inBytes).get(), output.get(), kind_.sign, nullptr);
    output.writeBack();
  }

 private:
  static Description describe(const Kind& kind, const Layout& layout) {
    requireLayout(!layout.axes.empty() && layout.axes.size() < kAxes && layout.batch.size() <= 1);
    Description description = {kind.type, {{1, 1, 1, 1}}, PerAxis{}, PerAxis{}};
    const auto set = [&](size_t place, const fftw_iodim64& axis) {
      requireLayout(axis.n == 1 || (axis.n > 0 && axis.is > 0 && axis.os > 0));
      description.extents.of[place] = axis.n;
      description.inputSteps->of[place] = axis.is;
      description.outputSteps->of[place] = axis.os;
    };
    for (size_t i = 0; i < layout.axes.size(); ++i) set(i, layout.axes.rbegin()[static_cast<ptrdiff_t>(i)]);
    if (!layout.batch.empty()) set(kAxes - 1, layout.batch[0]);
    return description;
  }

  /// In elements, from the first to the last.
  size_t spanOf(const PerAxis& steps, bool isHalfSpectrum) const {
    const PerAxis& extents = description_.extents;
    size_t span = 1 + (isHalfSpectrum ? extents.of[0] / 2 : extents.of[0] - 1) * steps.of[0];
    for (int axis = 1; axis < kAxes; ++axis) span += (extents.of[axis] - 1) * steps.of[axis];
    return span;
  }

  std::mutex mutex_;
  Kind kind_;
  Description description_;
  Transform transform_;
  void* in_;
  void* out_;
};

template <class Body>
bool succeeds(Body body) {
  return statusOf<CUFFT_ALLOC_FAILED, CUFFT_EXEC_FAILED>(body) == CUFFT_SUCCESS;
}

void* makePlan(const Kind& kind, const Layout& layout, void* in, void* out) {
  FftwPlan* plan = nullptr;
  succeeds([&] { plan = new FftwPlan(kind, layout, in, out); });
  return plan;
}

template <class Axis>
void* planGuru(const Kind& kind, int rank, const Axis* axes, int batchRank, const Axis* batch, void* in, void* out) {
  Layout layout;
  for (int i = 0; i < rank; ++i) layout.axes.push_back({axes[i].n, axes[i].is, axes[i].os});
  for (int i = 0; i < batchRank; ++i) layout.batch.push_back({batch[i].n, batch[i].is, batch[i].os});
  return makePlan(kind, layout, in, out);
}

void* planMany(const Kind& kind, int rank, const int* n, int batch, void* in, Array input, void* out, Array output) {
  // In place, a real row is padded to the size of its spectrum.
  const auto extentOf = [&](const Array& array, int axis, size_t bytes, size_t otherBytes) {
    if (array.extents != nullptr) return array.extents[axis];
    if (axis < rank - 1 || bytes == otherBytes) return n[axis];
    const int halved = n[axis] / 2 + 1;
    return bytes > otherBytes ? halved : in == out ? 2 * halved : n[axis];
  };
  Layout layout = {.batch = {{batch, input.distance, output.distance}}};
  for (int axis = rank - 1; axis >= 0; --axis) {
    layout.axes.insert(layout.axes.begin(), {n[axis], input.stride, output.stride});
    input.stride *= extentOf(input, axis, kind.inBytes, kind.outBytes);
    output.stride *= extentOf(output, axis, kind.outBytes, kind.inBytes);
  }
  return makePlan(kind, layout, in, out);
}

void* planOne(const Kind& kind, const std::vector<int>& n, void* in, void* out) {
  return planMany(kind, static_cast<int>(n.size()), n.data(), 1, in, {}, out, {});
}

/// The interface has no way to report a failure, and the program would go on with wrong numbers.
template <class... Arrays>
void execute(void* plan, Arrays*... arrays) {
  if (plan != nullptr && succeeds([&] { static_cast<FftwPlan*>(plan)->run(arrays...); })) return;
  std::fprintf(stderr, "cu2cl: cuFFTW's transform failed: %s\n",
               plan ? cudaGetErrorString(cudaPeekAtLastError()) : "the plan is null");
  std::abort();
}

}  // namespace

#define CU2CL_KIND(X, kind, In, Out, type, sign, ...)                                                                  \
  X##_plan X##_plan_##kind##_1d(int n, In* in, Out* out, __VA_ARGS__) {                                                \
    return planOne({type, sizeof *in, sizeof *out, sign}, {n}, in, out);                                               \
  }                                                                                                                    \
  X##_plan X##_plan_##kind##_2d(int n0, int n1, In* in, Out* out, __VA_ARGS__) {                                       \
    return planOne({type, sizeof *in, sizeof *out, sign}, {n0, n1}, in, out);                                          \
  }                                                                                                                    \
  X##_plan X##_plan_##kind##_3d(int n0, int n1, int n2, In* in, Out* out, __VA_ARGS__) {                               \
    return planOne({type, sizeof *in, sizeof *out, sign}, {n0, n1, n2}, in, out);                                      \
  }                                                                                                                    \
  X##_plan X##_plan_##kind(int rank, const int* n, In* in, Out* out, __VA_ARGS__) {                                    \
    return planMany({type, sizeof *in, sizeof *out, sign}, rank, n, 1, in, {}, out, {});                               \
  }                                                                                                                    \
  X##_plan X##_plan_many_##kind(int rank, const int* n, int batch, In* in, const int* inExtents, int inStride,         \
                                int inDistance, Out* out, const int* outExtents, int outStride, int outDistance,       \
                                __VA_ARGS__) {                                                                         \
    return planMany({type, sizeof *in, sizeof *out, sign}, rank, n, batch, in, {inExtents, inStride, inDistance}, out, \
                    {outExtents, outStride, outDistance});                                                             \
  }                                                                                                                    \
  X##_plan X##_plan_guru_##kind(int rank, const fftw_iodim* axes, int batchRank, const fftw_iodim* batch, In* in,      \
                                Out* out, __VA_ARGS__) {                                                               \
    return planGuru({type, sizeof *in, sizeof *out, sign}, rank, axes, batchRank, batch, in, out);                     \
  }                                                                                                                    \
  X##_plan X##_plan_guru64_##kind(int rank, const fftw_iodim64* axes, int batchRank, const fftw_iodim64* batch,        \
                                  In* in, Out* out, __VA_ARGS__) {                                                     \
    return planGuru({type, sizeof *in, sizeof *out, sign}, rank, axes, batchRank, batch, in, out);                     \
  }                                                                                                                    \
  void X##_execute_##kind(X##_plan plan, In* in, Out* out) { execute(plan, in, out); }

#define CU2CL_PRECISION(X, Real, complexType, forwardType, inverseType)               \
  CU2CL_KIND(X, dft, X##_complex, X##_complex, complexType, sign, int sign, unsigned) \
  CU2CL_KIND(X, dft_r2c, Real, X##_complex, forwardType, FFTW_FORWARD, unsigned)      \
  CU2CL_KIND(X, dft_c2r, X##_complex, Real, inverseType, FFTW_BACKWARD, unsigned)     \
  void X##_execute(X##_plan plan) { execute(plan); }                                  \
  void X##_destroy_plan(X##_plan plan) { delete static_cast<FftwPlan*>(plan); }       \
  void* X##_malloc(size_t size) { return std::malloc(size); }                         \
  void X##_free(void* pointer) { std::free(pointer); }                                \
  void X##_export_wisdom_to_file(FILE*) {}                                            \
  int X##_import_wisdom_from_file(FILE*) { return 0; }                                \
  void X##_set_timelimit(double) {}                                                   \
  void X##_cleanup() {}

CU2CL_PRECISION(fftw, double, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D)
CU2CL_PRECISION(fftwf, float, CUFFT_C2C, CUFFT_R2C, CUFFT_C2R)
