#include "common/settings.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "common/error.h"
#include "os/os.h"

namespace cu2cl::runtime {
namespace {

constexpr std::uint32_t kDefaultCacheMebibytes = 4096;

std::optional<std::string> variableIfSet(const char* name) {
  const char* value = std::getenv(name);
  return value ? std::optional<std::string>(value) : std::nullopt;
}

std::string variable(const char* name) { return variableIfSet(name).value_or(""); }

std::filesystem::path cacheDirectory() {
  if (const auto chosen = variable("CU2CL_CACHE_DIR"); !chosen.empty()) return chosen;
  const std::filesystem::path caches = os::cacheDirectory();
  return caches.empty() ? caches : caches / "cu2cl";
}

std::uint64_t cacheMebibytes() {
  const std::string text = variable("CU2CL_CACHE_MB");
  if (text.empty()) return kDefaultCacheMebibytes;
  std::uint32_t size = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), size);
  if (fault == std::errc() && *end == '\0') return size;
  report("ignoring CU2CL_CACHE_MB=" + text + ", which is not a whole number of mebibytes");
  return kDefaultCacheMebibytes;
}

Specialization specialization() {
  const std::string text = variable("CU2CL_SPECIALIZE");
  if (text == "0") return Specialization::Never;
  if (text == "eager") return Specialization::Eager;
  if (text == "always") return Specialization::Always;
  if (text == "chains") return Specialization::Chains;
  if (!text.empty() && text != "1")
    report("ignoring CU2CL_SPECIALIZE=" + text + ", which is not 0, 1, eager, always or chains");
  return Specialization::WhenHot;
}

bool isOn(const std::string& value) { return !value.empty() && value != "0"; }

}  // namespace

const Settings& settings() {
  // Like all the runtime's state, it is never destroyed: a program's static destructors may still need it.
  static const Settings& instance = *new Settings{
      .device = variable("CU2CL_DEVICE"),
      .visibleDevices = variableIfSet("CUDA_VISIBLE_DEVICES"),
      .hidden = splitAtCommas(variable("CU2CL_HIDE")),
      .portable = isOn(variable("CU2CL_PORTABLE")),
      .check = isOn(variable("CU2CL_CHECK")),
      .reportsLeaks = isOn(variable("CU2CL_CHECK")) && variable("CU2CL_CHECK") != "no-leaks",
      .specialization = specialization(),
      .moduleLoading = variable("CUDA_MODULE_LOADING"),
      .cacheDirectory = cacheDirectory(),
      .cacheBytes = cacheMebibytes() << 20,
      .traceFile = variable("CU2CL_TRACE"),
      .profile = isOn(variable("CU2CL_PROFILE")),
  };
  return instance;
}

std::vector<std::string> splitAtCommas(std::string_view list) {
  std::vector<std::string> items;
  while (!list.empty()) {
    const std::size_t length = std::min(list.find(','), list.size());
    if (length > 0) items.emplace_back(list.substr(0, length));
    list.remove_prefix(std::min(length + 1, list.size()));
  }
  return items;
}

}  // namespace cu2cl::runtime
