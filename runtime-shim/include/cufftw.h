/* FFTW's interface to cuFFT. Link with -lcufftw. The arrays may be the host's or the device's. */
#ifndef _CUFFTW_H_ /* Programs test for this name. */
#define _CUFFTW_H_

#include <stddef.h>
#include <stdio.h>

#include "cufft.h"

#define FFTW_FORWARD (-1)
#define FFTW_INVERSE 1
#define FFTW_BACKWARD 1

/* These are hints. */
#define FFTW_ESTIMATE 0x01
#define FFTW_MEASURE 0x02
#define FFTW_PATIENT 0x03
#define FFTW_EXHAUSTIVE 0x04
#define FFTW_WISDOM_ONLY 0x05
#define FFTW_DESTROY_INPUT 0x08
#define FFTW_PRESERVE_INPUT 0x0C
#define FFTW_UNALIGNED 0x10

/* As in FFTW, a C program that has included <complex.h> gets its own complex numbers. */
#if !defined(__cplusplus) && defined(_Complex_I) && defined(complex) && defined(I)
typedef double _Complex fftw_complex;
typedef float _Complex fftwf_complex;
#else
typedef double fftw_complex[2];
typedef float fftwf_complex[2];
#endif

typedef void *fftw_plan, *fftwf_plan;

typedef struct {
  int n, is, os;
} fftw_iodim, fftwf_iodim;

typedef struct {
  ptrdiff_t n, is, os;
} fftw_iodim64, fftwf_iodim64;

/* The symbols have names of their own, so that they never stand in for those of the real FFTW. */
#define __CU2CL_FFTW(Result, name, ...) Result name(__VA_ARGS__) __asm__("cu2cl_" #name);

/* The trailing parameters are the sign, for a complex transform, and the flags. */
#define __CU2CL_FFTW_KIND(X, kind, In, Out, ...)                                                                \
  __CU2CL_FFTW(X##_plan, X##_plan_##kind##_1d, int n, In* in, Out* out, __VA_ARGS__)                            \
  __CU2CL_FFTW(X##_plan, X##_plan_##kind##_2d, int n0, int n1, In* in, Out* out, __VA_ARGS__)                   \
  __CU2CL_FFTW(X##_plan, X##_plan_##kind##_3d, int n0, int n1, int n2, In* in, Out* out, __VA_ARGS__)           \
  __CU2CL_FFTW(X##_plan, X##_plan_##kind, int rank, const int* n, In* in, Out* out, __VA_ARGS__)                \
  __CU2CL_FFTW(X##_plan, X##_plan_many_##kind, int rank, const int* n, int batch, In* in, const int* inExtents, \
               int inStride, int inDistance, Out* out, const int* outExtents, int outStride, int outDistance,   \
               __VA_ARGS__)                                                                                     \
  __CU2CL_FFTW(X##_plan, X##_plan_guru_##kind, int rank, const fftw_iodim* axes, int batchRank,                 \
               const fftw_iodim* batch, In* in, Out* out, __VA_ARGS__)                                          \
  __CU2CL_FFTW(X##_plan, X##_plan_guru64_##kind, int rank, const fftw_iodim64* axes, int batchRank,             \
               const fftw_iodim64* batch, In* in, Out* out, __VA_ARGS__)                                        \
  __CU2CL_FFTW(void, X##_execute_##kind, X##_plan plan, In* in, Out* out)

#define __CU2CL_FFTW_PRECISION(X, Real)                                         \
  __CU2CL_FFTW_KIND(X, dft, X##_complex, X##_complex, int sign, unsigned flags) \
  __CU2CL_FFTW_KIND(X, dft_r2c, Real, X##_complex, unsigned flags)              \
  __CU2CL_FFTW_KIND(X, dft_c2r, X##_complex, Real, unsigned flags)              \
  __CU2CL_FFTW(void, X##_execute, X##_plan plan)                                \
  __CU2CL_FFTW(void, X##_destroy_plan, X##_plan plan)                           \
  __CU2CL_FFTW(void*, X##_malloc, size_t size)                                  \
  __CU2CL_FFTW(void, X##_free, void* pointer)                                   \
  /* There is no wisdom, and planning takes no measurements. */                 \
  __CU2CL_FFTW(void, X##_export_wisdom_to_file, FILE* file)                     \
  __CU2CL_FFTW(int, X##_import_wisdom_from_file, FILE* file)                    \
  __CU2CL_FFTW(void, X##_set_timelimit, double seconds)                         \
  __CU2CL_FFTW(void, X##_cleanup, void)

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

__CU2CL_FFTW_PRECISION(fftw, double)
__CU2CL_FFTW_PRECISION(fftwf, float)

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
