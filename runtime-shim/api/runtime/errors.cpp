// The last error, and the names of errors.
#include <utility>

#include "api/runtime/entry.h"

namespace cu2cl::api {
namespace {

thread_local cudaError_t lastError = cudaSuccess;

struct ErrorText {
  int code;
  const char* name;
  const char* message;
};

#define CU2CL_ERROR_TEXT(name, value, message) {value, #name, message},
constexpr ErrorText kErrorTexts[] = {CU2CL_ERRORS(CU2CL_ERROR_TEXT)};
#undef CU2CL_ERROR_TEXT

ErrorText textOf(int code) {
  for (const ErrorText& text : kErrorTexts) {
    if (text.code == code) return text;
  }
  return {code, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

cudaError_t recordFailure() noexcept { return lastError = runtime::codeOfCurrentException(); }

cudaError_t exchangeLastError(cudaError_t error) noexcept { return std::exchange(lastError, error); }

}  // namespace cu2cl::api

using namespace cu2cl::api;

cudaError_t cudaGetLastError() { return exchangeLastError(cudaSuccess); }

cudaError_t cudaPeekAtLastError() { return lastError; }

const char* cudaGetErrorName(cudaError_t error) { return textOf(error).name; }

const char* cudaGetErrorString(cudaError_t error) { return textOf(error).message; }
