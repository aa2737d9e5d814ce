/* NVRTC: compiling device code as the program runs. What it gives as PTX or as a cubin is a module of cu2cl's. */
#ifndef __NVRTC_H__ /* Programs test for this name. */
#define __NVRTC_H__

#include <stdlib.h>

/* clang-format off */
#define CU2CL_NVRTC_RESULTS(X) \
  X(NVRTC_SUCCESS) \
  X(NVRTC_ERROR_OUT_OF_MEMORY) \
  X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE) \
  X(NVRTC_ERROR_INVALID_INPUT) \
  X(NVRTC_ERROR_INVALID_PROGRAM) \
  X(NVRTC_ERROR_INVALID_OPTION) \
  X(NVRTC_ERROR_COMPILATION) \
  X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE) \
  X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION) \
  X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION) \
  X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID) \
  X(NVRTC_ERROR_INTERNAL_ERROR)
/* clang-format on */

#define CU2CL_ENUMERATOR(name) name,
typedef enum { CU2CL_NVRTC_RESULTS(CU2CL_ENUMERATOR) } nvrtcResult;
#undef CU2CL_ENUMERATOR

typedef struct _nvrtcProgram* nvrtcProgram;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

const char* nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int* major, int* minor);
nvrtcResult nvrtcGetNumSupportedArchs(int* count);
nvrtcResult nvrtcGetSupportedArchs(int* architectures);

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int headerCount,
                               const char* const* headers, const char* const* headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char* const* options);

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image);
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t* size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char* code);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t* size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char* code);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name);

#ifdef __cplusplus
}

#if NVRTC_GET_TYPE_NAME
#include <cxxabi.h>

#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info& type, std::string* name) {
  char* text = abi::__cxa_demangle(type.name(), 0, 0, 0);
  if (!text) return NVRTC_ERROR_INTERNAL_ERROR;
  *name = text;
  free(text);
  return NVRTC_SUCCESS;
}

template <class T>
struct cu2clNamedType {};

template <class T>
nvrtcResult nvrtcGetTypeName(std::string* name) {
  /* As a template's argument, the type keeps its qualifiers. */
  const nvrtcResult result = nvrtcGetTypeName(typeid(cu2clNamedType<T>), name);
  if (result != NVRTC_SUCCESS) return result;
  name->erase(name->rfind('>')).erase(0, name->find('<') + 1);
  return result;
}
#endif
#endif
#pragma GCC visibility pop

#endif
