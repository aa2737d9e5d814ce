#include "layers/layer.h"

#include <cstring>

namespace layer {

const cl_icd_dispatch* driver = nullptr;

cl_int answerBytes(const void* bytes, std::size_t count, void* to, std::size_t* size) {
  if (to != nullptr) std::memcpy(to, bytes, count);
  if (size != nullptr) *size = count;
  return CL_SUCCESS;
}

std::string sourceOf(const char** texts, const std::size_t* sizes) {
  return sizes != nullptr ? std::string(*texts, *sizes) : *texts;
}

cl_program createProgram(cl_context context, const std::string& source, cl_int* error) {
  const char* text = source.c_str();
  return driver->clCreateProgramWithSource(context, 1, &text, nullptr, error);
}

}  // namespace layer

cl_int clGetLayerInfo(cl_layer_info name, std::size_t /*room*/, void* to, std::size_t* size) {
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return layer::answer<cl_layer_api_version>(CL_LAYER_API_VERSION_100, to, size);
}

cl_int clInitLayer(cl_uint /*entries*/, const cl_icd_dispatch* below, cl_uint* entries, const cl_icd_dispatch** table) {
  static cl_icd_dispatch own{};
  layer::driver = below;
  layer::install(own);
  *entries = sizeof own / sizeof own.clGetPlatformInfo;
  *table = &own;
  return CL_SUCCESS;
}
