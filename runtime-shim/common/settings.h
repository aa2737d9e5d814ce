// The environment variables that steer the runtime. docs/runtime.md describes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::runtime {

enum class Specialization : std::uint8_t {
  Never,
  WhenHot,
  Eager,   ///< For tests: every kernel counts as hot.
  Always,  ///< For tests: from the first launch, and whether or not it is faster.
  Chains,  ///< For tests: every launch that may join a chain does.
};

struct Settings {
  std::string device;
  std::optional<std::string> visibleDevices;
  std::vector<std::string> hidden;
  bool portable = false;
  bool check = false;
  bool reportsLeaks = false;
  Specialization specialization = Specialization::WhenHot;
  std::string moduleLoading;
  std::filesystem::path cacheDirectory;  ///< Empty if the user has no home.
  std::uint64_t cacheBytes = 0;
  std::filesystem::path traceFile;
  bool profile = false;
};

/// Read once, at first use.
const Settings& settings();

std::vector<std::string> splitAtCommas(std::string_view list);

}  // namespace cu2cl::runtime
