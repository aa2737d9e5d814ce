// A module written by hand, as the translator and the host rewriter would make it.
#pragma once

#include <cu2cl/registration.h>

#include <string>

#include "format/description.h"
#include "runtime_fixture.h"

namespace cu2cl::test {

using format::Feature;
using format::Parameter;

inline Parameter pointer(std::string name) { return {Parameter::Kind::Pointer, std::move(name), 8}; }
inline Parameter value(std::string name, std::uint32_t size = 4) {
  return {Parameter::Kind::Value, std::move(name), size};
}
inline Parameter variable(std::string name, std::uint32_t index) {
  return {Parameter::Kind::Variable, std::move(name), 8, index};
}
inline Parameter dynamicShared() { return {Parameter::Kind::DynamicShared, "shared"}; }
inline Parameter output() { return {Parameter::Kind::Output, "out"}; }

inline format::Kernel kernel(const std::string& name, std::vector<Parameter> parameters,
                             std::vector<Feature> features = {}) {
  return {.key = name,
          .name = name,
          .location = "test.cu:7",
          .entry = name,
          .parameters = std::move(parameters),
          .features = std::move(features)};
}

/// The entries of the description serve as stubs and shadows.
class HandModule {
 public:
  HandModule(format::Description description, const char* source, const char* scheduledSource = nullptr)
      : description_(std::move(description)),
        json_(toJson(description_)),
        handle_(cu2clRegisterModule(json_.c_str(), source, scheduledSource)) {
    for (const format::Kernel& kernel : description_.kernels) cu2clRegisterKernel(handle_, &kernel, kernel.key.c_str());
    for (const format::Variable& variable : description_.variables) {
      if (!variable.managed) cu2clRegisterVariable(handle_, &variable, variable.key.c_str());
    }
  }
  HandModule(const format::Kernel& kernel, const char* source) : HandModule({.kernels = {kernel}}, source) {}
  HandModule(const HandModule&) = delete;
  ~HandModule() { cu2clUnregisterModule(handle_); }

  cu2clModule* handle() const { return handle_; }
  const void* stub(std::size_t index = 0) const { return &description_.kernels[index]; }
  const void* shadow(std::size_t index) const { return &description_.variables[index]; }

 private:
  format::Description description_;
  std::string json_;
  cu2clModule* handle_;
};

/// Does what `stub<<<...>>>(arguments...)` becomes, and returns the last error.
template <class... Arguments>
cudaError_t launch(const void* stub, const cudaLaunchConfig_t& shape, Arguments... arguments) {
  void* addresses[] = {&arguments..., nullptr};
  cu2clPushConfiguration(shape.gridDim, shape.blockDim, shape.dynamicSmemBytes, shape.stream);
  cu2clLaunch(stub, addresses);
  return cudaGetLastError();
}

/// `affine(p, a, b)` sets each `p[i]` to `p[i] * a + b`. Such steps do not commute, so they show any wrong order.
inline HandModule affineModule() {
  return {kernel("affine", {pointer("p"), value("a"), value("b")}), R"(
kernel void affine(global uint *restrict p, uint a,
                   uint b) {
  p[get_global_id(0)] = p[get_global_id(0)] * a + b;
})"};
}

/// What `action` writes to the standard error.
std::string errorsOf(const auto& action) {
  testing::internal::CaptureStderr();
  action();
  return testing::internal::GetCapturedStderr();
}

}  // namespace cu2cl::test
