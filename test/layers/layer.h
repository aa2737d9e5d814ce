// What the tests' OpenCL layers have in common. A layer stands between the loader and the drivers.
#pragma once

#include <CL/cl_layer.h>

#include <string>

namespace layer {

/// What lies below.
extern const cl_icd_dispatch* driver;

/// Each layer defines this, to set the functions that it takes over.
void install(cl_icd_dispatch& own);

/// These answer a query.
cl_int answerBytes(const void* bytes, std::size_t count, void* to, std::size_t* size);
inline cl_int answerText(const std::string& text, void* to, std::size_t* size) {
  return answerBytes(text.c_str(), text.size() + 1, to, size);
}
template <class T>
cl_int answer(T value, void* to, std::size_t* size) {
  return answerBytes(&value, sizeof value, to, size);
}

/// The runtime gives a program as one text.
std::string sourceOf(const char** texts, const std::size_t* sizes);
cl_program createProgram(cl_context context, const std::string& source, cl_int* error);

}  // namespace layer
