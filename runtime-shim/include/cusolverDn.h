/* cuSOLVER's dense routines. They are listed in cu2cl/solver/routines.h. */
#ifndef CUSOLVERDN_H_ /* Programs test for this name. */
#define CUSOLVERDN_H_

#include <stdio.h>

#include "cu2cl/solver/routines.h"
#include "cublas_v2.h"
#include "cusolver_common.h"

typedef struct cusolverDnContext* cusolverDnHandle_t;
typedef struct cusolverDnParams* cusolverDnParams_t;
typedef struct syevjInfo* syevjInfo_t;
typedef struct gesvdjInfo* gesvdjInfo_t;

typedef enum { CUSOLVERDN_GETRF, CUSOLVERDN_POTRF, CUSOLVERDN_SYEVBATCHED } cusolverDnFunction_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t* stream);

/* These are hints: results are always repeatable, and have the full precision. */
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle, cusolverDeterministicMode_t mode);
cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle, cusolverDeterministicMode_t* mode);
cusolverStatus_t cusolverDnSetMathMode(cusolverDnHandle_t handle, cusolverMathMode_t mode);
cusolverStatus_t cusolverDnGetMathMode(cusolverDnHandle_t handle, cusolverMathMode_t* mode);
cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t* params);
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params);
cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm);

#define __CU2CL_JACOBI_OPTIONS(Name, name)                                                                         \
  cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t* info);                                               \
  cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t info);                                               \
  cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t info, double tolerance);                           \
  cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t info, int sweeps);                                 \
  cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t info, int sorts);                                    \
  cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t info, double* residual); \
  cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t info, int* sweeps);
__CU2CL_JACOBI_OPTIONS(Syevj, syevj)
__CU2CL_JACOBI_OPTIONS(Gesvdj, gesvdj)
#undef __CU2CL_JACOBI_OPTIONS

#define __CU2CL_DECLARE(name, call, ...) cusolverStatus_t name(cusolverDnHandle_t handle, __VA_ARGS__);
__CU2CL_SOLVER_ROUTINES(__CU2CL_DECLARE, __CU2CL_DECLARE)
#undef __CU2CL_DECLARE

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
