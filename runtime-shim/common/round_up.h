#pragma once

#include <cstddef>

namespace cu2cl::runtime {

constexpr std::size_t roundUp(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace cu2cl::runtime
