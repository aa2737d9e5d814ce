#include "tracing/summary.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace cu2cl::runtime {
namespace {

using std::chrono::nanoseconds;
using Row = std::vector<std::string>;

std::string decimal(double value, int digits) {
  return (std::ostringstream() << std::fixed << std::setprecision(digits) << value).str();
}

std::string milliseconds(nanoseconds time) {
  return decimal(std::chrono::duration<double, std::milli>(time).count(), 3);
}

/// The first row is the heading, and the first `numbers` columns stand to the right. Nothing if there is no other row.
std::string aligned(const std::vector<Row>& rows, std::size_t numbers) {
  if (rows.size() == 1) return {};
  std::vector<int> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
  }
  std::ostringstream text;
  for (const Row& row : rows) {
    text << '\n';
    for (std::size_t i = 0; i < row.size(); ++i)
      text << "  " << (i < numbers ? std::right : std::left) << std::setw(widths[i]) << row[i];
  }
  return text.str() + '\n';
}

}  // namespace

void Summary::add(const Label& label, nanoseconds time) {
  const std::string location = label.launch != nullptr ? label.launch->location : "";
  Sum& sum = sums_[label.category][std::string(label.name) + location];
  sum.name = label.name;
  sum.location = location;
  ++sum.calls;
  sum.time += time;
  sum.bytes += label.bytes;
  if (label.launch == nullptr) return;
  sum.forms.insert(label.launch->form);
  sum.hints.insert(label.launch->hints.begin(), label.launch->hints.end());
}

std::vector<const Summary::Sum*> Summary::sumsOf(std::initializer_list<std::string_view> categories) const {
  std::vector<const Sum*> found;
  for (const auto& [category, sums] : sums_) {
    if (std::ranges::count(categories, category) == 0) continue;
    for (const auto& [key, sum] : sums) found.push_back(&sum);
  }
  std::ranges::sort(found, std::greater(), &Sum::time);
  return found;
}

std::string Summary::kernels() const {
  const std::vector<const Sum*> sums = sumsOf({"kernel"});
  nanoseconds total{1};
  for (const Sum* sum : sums) total += sum->time;
  std::vector<Row> rows = {{"calls", "total ms", "mean ms", "%", "form", "line", "kernel"}};
  std::string hints;
  for (const Sum* sum : sums) {
    std::string forms;
    for (const std::string& form : sum->forms) forms += (forms.empty() ? "" : ", ") + form;
    rows.push_back({std::to_string(sum->calls), milliseconds(sum->time), milliseconds(sum->time / sum->calls),
                    decimal(100.0 * sum->time / total, 1), forms, sum->location, sum->name});
    for (const std::string& hint : sum->hints) hints += "  hint: '" + sum->name + "' " + hint + '\n';
  }
  return aligned(rows, 4) + hints;
}

std::string Summary::transfers() const {
  std::vector<Row> rows = {{"calls", "total ms", "MB", "GB/s", "copy"}};
  for (const Sum* sum : sumsOf({"copy", "fill"})) {
    const auto bytes = static_cast<double>(sum->bytes);
    const auto time = static_cast<double>(std::max(sum->time, nanoseconds(1)).count());
    rows.push_back({std::to_string(sum->calls), milliseconds(sum->time), decimal(bytes / 1e6, 3),
                    decimal(bytes / time, 2), sum->name});
  }
  return aligned(rows, 4);
}

std::string Summary::onHost(const char* heading, std::initializer_list<std::string_view> categories) const {
  std::vector<Row> rows = {{"calls", "total ms", heading}};
  for (const Sum* sum : sumsOf(categories))
    rows.push_back({std::to_string(sum->calls), milliseconds(sum->time), sum->name});
  return aligned(rows, 2);
}

std::string Summary::table() const {
  return kernels() + transfers() + onHost("translation", {"translation"}) + onHost("build", {"build"}) +
         onHost("NVTX range", {"range"});
}

}  // namespace cu2cl::runtime
