// The forms of the calls in which stream 0 is the thread's own.
#include "cu2cl/per_thread_stream.h"

#include <utility>

#include "api/runtime/entry.h"
#include "cu2cl/opengl_api.h"
#include "cu2cl/registration.h"
#include "loader/signature.h"

namespace {

class PerThreadDefault {
 public:
  PerThreadDefault() : before_(std::exchange(cu2cl::api::defaultStream(), cudaStreamPerThread)) {}
  PerThreadDefault(const PerThreadDefault&) = delete;
  PerThreadDefault& operator=(const PerThreadDefault&) = delete;
  ~PerThreadDefault() { cu2cl::api::defaultStream() = before_; }

 private:
  cudaStream_t before_;
};

}  // namespace

#define CU2CL_DEFINE(name, count)                                                                                   \
  extern "C" __attribute__((visibility("default"))) CU2CL_RESULT(name) name##_ptsz(CU2CL_PARAMETERS(name, count)) { \
    const PerThreadDefault scope;                                                                                   \
    return name(CU2CL_ARGUMENTS(count));                                                                            \
  }
CU2CL_CALLS_ON_STREAMS(CU2CL_DEFINE)
