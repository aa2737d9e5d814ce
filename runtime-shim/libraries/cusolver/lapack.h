// The system's LAPACK, which is opened at its first use. One call serves all four precisions.
#pragma once

#include <initializer_list>
#include <string_view>
#include <variant>

#include "cusolver/host_matrix.h"

namespace cu2cl::cusolver {

/// Throws, with what to install, if there is none.
void requireLapack();

/// Passed without a leading dimension, which follows a plain `HostMatrix`.
struct Vector {
  HostMatrix elements;
};

/// Work space of real numbers with a known length, which only the complex routine takes.
struct RealWork {
  Index length;
};

/// Work space and its length, for which the routine is asked first. Only the complex routine takes `Reals`.
enum class Asked : std::uint8_t { Elements, Reals, Integers };

using Argument = std::variant<char, int, Index, HostMatrix, Vector, RealWork, Asked>;

/// Calls the routine of this type with `arguments` and then INFO, which it returns. `name` is that of the real one.
int lapack(cudaDataType type, std::string_view name, std::initializer_list<Argument> arguments);

/// The same for a routine that has no INFO.
void auxiliary(cudaDataType type, std::string_view name, std::initializer_list<Argument> arguments);

/// The Frobenius norm of A X - Y diag(values). X and Y have a column for each value.
double residualOf(const HostMatrix& a, const HostMatrix& x, const HostMatrix& y, const HostMatrix& values);

}  // namespace cu2cl::cusolver
