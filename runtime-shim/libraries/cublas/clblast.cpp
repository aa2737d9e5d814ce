// CLBlast's GEMM, which is tuned for many devices. It is opened at its first use, so programs run without it.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <dlfcn.h>

#include <cstdio>

#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

void* library() {
  static void* const opened = [] {
    void* handle = dlopen("libclblast.so.1", RTLD_NOW);
    if (!handle)
      std::fputs(
          "cu2cl: large matrix products are faster with CLBlast: install libclblast1, or conda-forge's clblast\n",
          stderr);
    return handle;
  }();
  return opened;
}

cu2clRegion regionOf(const Matrix& matrix, Index batch, bool isWritten = false) {
  const Index first = matrix.offset + batch * matrix.batchStep;
  const Index count = (matrix.rows - 1) * matrix.rowStep + (matrix.columns - 1) * matrix.columnStep + 1;
  return {static_cast<const char*>(matrix.data) + first * sizeOf(matrix.type),
          static_cast<size_t>(count * sizeOf(matrix.type)), isWritten};
}

template <class Gemm, class T>
void run(const char* name, T one, const Work& work, const Matrix& a, const Matrix& b, const Matrix& d) {
  const auto gemm = reinterpret_cast<Gemm*>(dlsym(library(), name));
  const auto orientation = [](const Matrix& matrix) {
    return matrix.rowStep == 1 ? CLBlastTransposeNo : CLBlastTransposeYes;
  };
  const auto leading = [](const Matrix& matrix) { return matrix.rowStep == 1 ? matrix.columnStep : matrix.rowStep; };
  // CLBlast multiplies D by beta even if that is zero.
  libraries::check(cudaMemsetAsync(d.data, 0, work.batches * d.columnStep * d.columns * sizeof(T), work.stream));
  for (Index batch = 0; batch < work.batches; ++batch) {
    cu2clRegion regions[] = {regionOf(a, batch), regionOf(b, batch), regionOf(d, batch, true)};
    const auto offset = [&](int index) { return regions[index].offset / sizeof(T); };
    libraries::enqueueOpenCl(work.stream, name, regions, [&](_cl_command_queue* queue) {
      return gemm(CLBlastLayoutColMajor, orientation(a), orientation(b), d.rows, d.columns, a.columns, one,
                  regions[0].buffer, offset(0), leading(a), regions[1].buffer, offset(1), leading(b), T{},
                  regions[2].buffer, offset(2), leading(d), &queue, nullptr);
    });
  }
}

}  // namespace

bool hasClblast() { return library() != nullptr; }

void multiplyWithClblast(const Work& work, const Matrix& a, const Matrix& b, const Matrix& d) {
  switch (work.arithmetic) {
  case CUDA_R_64F: return run<decltype(CLBlastDgemm)>("CLBlastDgemm", 1.0, work, a, b, d);
  case CUDA_C_32F: return run<decltype(CLBlastCgemm)>("CLBlastCgemm", cl_float2{{1, 0}}, work, a, b, d);
  case CUDA_C_64F: return run<decltype(CLBlastZgemm)>("CLBlastZgemm", cl_double2{{1, 0}}, work, a, b, d);
  default: return run<decltype(CLBlastSgemm)>("CLBlastSgemm", 1.0F, work, a, b, d);
  }
}

}  // namespace cu2cl::cublas
