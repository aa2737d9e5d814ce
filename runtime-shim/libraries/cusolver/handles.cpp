// Handles and their settings, the objects that hold options, and versions.
#include "cusolver/lapack.h"
#include "cusolver/routines.h"

struct cusolverDnParams {};

using namespace cu2cl::cusolver;

namespace {

const JacobiOutcome& outcomeOf(cusolverDnHandle_t handle, const JacobiOutcome* info) {
  contextOf(handle);
  if (!pointee(info, "info").residual) throw Failure{CUSOLVER_STATUS_NOT_SUPPORTED, "no single matrix was decomposed"};
  return *info;
}

}  // namespace

cusolverStatus_t cusolverGetVersion(int* version) {
  return enter([&] { pointee(version, "version") = CUSOLVER_VERSION; });
}

cusolverStatus_t cusolverGetProperty(libraryPropertyType type, int* value) {
  return enter([&] {
    constexpr int kParts[] = {CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH};
    requireValid(type <= PATCH_LEVEL, "type");
    pointee(value, "value") = kParts[type];
  });
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle) {
  return enter([&] {
    const cudaError_t code = cudaFree(nullptr);
    if (code != cudaSuccess) throw Failure{CUSOLVER_STATUS_NOT_INITIALIZED, cudaGetErrorString(code)};
    requireLapack();
    pointee(handle, "handle") = new cusolverDnContext;
  });
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
  return enter([&] { delete &contextOf(handle); });
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
  return enter([&] { contextOf(handle).stream = stream; });
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t* stream) {
  return enter([&] { pointee(stream, "stream") = contextOf(handle).stream; });
}

cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle, cusolverDeterministicMode_t mode) {
  return enter([&] {
    requireValid(mode == CUSOLVER_DETERMINISTIC_RESULTS || mode == CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS, "mode");
    contextOf(handle).deterministicMode = mode;
  });
}

cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle, cusolverDeterministicMode_t* mode) {
  return enter([&] { pointee(mode, "mode") = contextOf(handle).deterministicMode; });
}

cusolverStatus_t cusolverDnSetMathMode(cusolverDnHandle_t handle, cusolverMathMode_t mode) {
  return enter([&] {
    requireValid(mode == CUSOLVER_DEFAULT_MATH || mode == CUSOLVER_FP32_EMULATED_BF16X9_MATH, "mode");
    contextOf(handle).mathMode = mode;
  });
}

cusolverStatus_t cusolverDnGetMathMode(cusolverDnHandle_t handle, cusolverMathMode_t* mode) {
  return enter([&] { pointee(mode, "mode") = contextOf(handle).mathMode; });
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t* params) {
  return enter([&] { pointee(params, "params") = new cusolverDnParams; });
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params) {
  return enter([&] { delete params; });
}

cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t, cusolverAlgMode_t algorithm) {
  return enter([&] {
    pointee(params, "params");
    requireValid(algorithm <= CUSOLVER_ALG_2, "algorithm");
  });
}

// A direct method does the work. It makes no sweeps, meets every tolerance, and gives one of the orders that are
// allowed.
#define CU2CL_JACOBI_OPTIONS(Name, name)                                                                            \
  cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t* info) {                                               \
    return enter([&] { pointee(info, "info") = new name##Info; });                                                  \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t info) {                                               \
    return enter([&] { delete info; });                                                                             \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t info, double) {                                     \
    return enter([&] { pointee(info, "info"); });                                                                   \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t info, int) {                                        \
    return enter([&] { pointee(info, "info"); });                                                                   \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t info, int) {                                          \
    return enter([&] { pointee(info, "info"); });                                                                   \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t info, double* residual) { \
    return enter([&] { pointee(residual, "residual") = outcomeOf(handle, info).residual(); });                      \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t info, int* sweeps) {        \
    return enter([&] { outcomeOf(handle, info), pointee(sweeps, "sweeps") = 0; });                                  \
  }

CU2CL_JACOBI_OPTIONS(Syevj, syevj)
CU2CL_JACOBI_OPTIONS(Gesvdj, gesvdj)
