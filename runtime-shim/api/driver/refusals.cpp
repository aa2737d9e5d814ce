// The calls of both APIs that are declared only so that programs build. Their headers are the table.
#include "api/driver/entry.h"

namespace {

template <class Result>
Result refuse(const char* name, const char* what) {
  const auto fail = [&] {
    cu2cl::runtime::report(std::string(name) + ": there is no support for " + what);
    throw cu2cl::runtime::Error{cudaErrorNotSupported};
  };
  if constexpr (std::is_same_v<Result, CUresult>) {
    return cu2cl::driver_api::enterAnyTime(fail);
  } else {
    return cu2cl::api::enter(fail);
  }
}

}  // namespace

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define REFUSE(Result, name, what) return refuse<Result>(#name, what)
#include "refusals.inc"
#undef REFUSE
#pragma GCC diagnostic pop
