#include "dispatch/fallback_report.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>

namespace cu2cl::pytorch {
namespace {

class FallbackReport {
 public:
  using Milliseconds = std::chrono::duration<double, std::milli>;

  ~FallbackReport() {
    if (!isWanted_) return;
    std::vector<std::pair<std::string, Total>> rows(totals_.begin(), totals_.end());
    std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.time; });
    std::fprintf(stderr, "cu2cl: operators that ran on the host: %zu\n", rows.size());
    for (const auto& [name, total] : rows)
      std::fprintf(stderr, "%12.3f ms %9zu calls  %s\n", total.time.count(), total.calls, name.c_str());
  }

  void add(const c10::OperatorName& name, Milliseconds time) {
    if (!isWanted_) return;
    const std::lock_guard lock(mutex_);
    Total& total = totals_[c10::toString(name)];
    total.time += time;
    ++total.calls;
  }

 private:
  struct Total {
    Milliseconds time{};
    std::size_t calls = 0;
  };

  static bool isOn(const char* setting) { return setting != nullptr && std::string_view(setting) == "1"; }

  const bool isWanted_ = isOn(std::getenv("CU2CL_TORCH_FALLBACKS"));
  std::mutex mutex_;
  std::map<std::string, Total> totals_;
};

FallbackReport fallbackReport;

}  // namespace

FallbackTimer::~FallbackTimer() { fallbackReport.add(op_.operator_name(), std::chrono::steady_clock::now() - start_); }

}  // namespace cu2cl::pytorch
