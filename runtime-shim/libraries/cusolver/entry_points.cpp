// Defines each routine of the table as the call that its row gives.
#include <algorithm>

#include "common/capture.h"
#include "cusolver/host_matrix.h"
#include "cusolver/routines.h"

// Workspaces, for one, are not used.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wshadow"

using namespace cu2cl::cusolver;

namespace {

/// It stands for the parameter in the routines that have none.
constexpr int* info = nullptr;

/// Programs allocate what they are told, and some take a null pointer for a failure.
template <class... Count>
void needsNoWorkspace(Count*... counts) {
  ((pointee(counts, "the pointer to the size") = 1), ...);
}

/// Counts from 1 in a list of declarations. It is 0 if the name is not there.
int positionOf(std::string_view name, const std::string& parameters) {
  const std::size_t found = (parameters + ',').find(' ' + std::string(name) + ',');
  if (found == std::string::npos) return 0;
  return 1 + static_cast<int>(std::ranges::count(parameters.substr(0, found), ','));
}

void run(const char* name, const char* parameters, Stream stream, int* info, const std::function<void(Stream)>& call) {
  try {
    cu2cl::libraries::runOrRecord(stream, name, call);
  } catch (const BadArgument& argument) {
    if (const int position = positionOf(argument.name, parameters)) report({stream}, info, -position);
    throw;
  }
}

}  // namespace

#define CU2CL_RUN(name, call, ...)                                                                                 \
  cusolverStatus_t name(cusolverDnHandle_t handle, __VA_ARGS__) {                                                  \
    return enter([&] { run(#name, #__VA_ARGS__, contextOf(handle).stream, info, [=](Stream stream) { call; }); }); \
  }

#define CU2CL_ASK(name, call, ...)                                \
  cusolverStatus_t name(cusolverDnHandle_t handle, __VA_ARGS__) { \
    return enter([&] { contextOf(handle), call; });               \
  }

// NOLINTNEXTLINE(misc-unused-parameters,readability-non-const-parameter)
__CU2CL_SOLVER_ROUTINES(CU2CL_RUN, CU2CL_ASK)
