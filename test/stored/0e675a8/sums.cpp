#define __NVCC__ 1
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#define __CUDA_API_VER_MAJOR__ 13
#define __CUDA_API_VER_MINOR__ 0
#define __CUDA_ARCH_LIST__ 750
#include <cu2cl/host_support.h>
#line 1 "sums.cu"
// Uses what a stored port depends on: a template's key, a variable, a lambda, printf and the scheduled form.
#include <cstdio>

__constant__ static int step = 3;

template <class Term>
__global__ void sum(Term term, int* total) {
  CU2CL_TEMPLATE_KEY("sum", Term);
  ::cu2cl::Stub<cu2cl_key, ::cu2cl::Signature<decltype(term), decltype(total)>, &::sum<Term>>::launch(term, total);
}


__global__ void show(const int* total) {
  CU2CL_KEY("_Z4showPKi");
  ::cu2cl::Stub<cu2cl_key, ::cu2cl::Signature<decltype(total)>, &::show>::launch(total);
}
#line 14

int main() {
  int* total;
  const int offset = 1;
  cudaMalloc(&total, sizeof *total);
  cudaMemset(total, 0, sizeof *total);
  (cu2clPushConfiguration(1, 64), sum(cu2cl::Site<0xfdaabda1b9fc89f0>::wrap([] __device__(int i) { ::cu2cl::deviceOnly(); return i + offset; }), total));
  (cu2clPushConfiguration(1, 1), show(total));
  return cudaDeviceSynchronize();
}

#include "sums.module.inc"

__attribute__((__constructor__(101))) static void cu2clRegisterVariables() {
  ::cu2cl::registerVariable(::step, "step");
}
