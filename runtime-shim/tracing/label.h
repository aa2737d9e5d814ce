// What a trace and a profile show for a command.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::runtime {

struct LaunchDetails {
  std::string location;
  const char* form = "";
  std::array<unsigned, 3> grid{};
  std::array<unsigned, 3> block{};
  std::size_t sharedBytes = 0;
  std::vector<std::string> hints;  ///< Each goes on from the kernel's name.
};

struct Label {
  const char* category;
  std::string_view name;
  std::size_t bytes = 0;  ///< Of a copy or a fill.
  const LaunchDetails* launch = nullptr;
};

}  // namespace cu2cl::runtime
