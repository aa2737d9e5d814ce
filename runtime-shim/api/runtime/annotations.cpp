// NVTX's marks and ranges.
#include "cu2cl/annotations.h"

#include <map>
#include <set>
#include <vector>

#include "tracing/trace.h"

using namespace cu2cl::runtime;

namespace {

struct Range {
  std::string name;
  Trace::Clock::time_point start = Trace::Clock::now();
};

struct Annotations {
  std::mutex mutex;
  std::map<std::uint64_t, Range> started;
  std::uint64_t latest = 0;
  std::set<std::string> texts;
};

Annotations& annotations() {
  static Annotations& instance = *new Annotations;
  return instance;
}

void endRange(std::uint64_t number) {
  if (const auto range = annotations().started.extract(number))
    trace()->addRange(range.mapped().name, range.mapped().start);
}

std::uint64_t startRange(const char* text) {
  annotations().started[++annotations().latest] = {text != nullptr ? text : ""};
  return annotations().latest;
}

/// Wide characters outside ASCII are rare in a range's name, and converting them would depend on the locale.
std::string narrowed(std::wstring_view text) {
  std::string result;
  for (const wchar_t c : text) result += c > 0 && c < 128 ? static_cast<char>(c) : '?';
  return result;
}

}  // namespace

uint64_t cu2clAnnotate(cu2clAnnotation what, const char* text, uint64_t range) {
  if (!trace()) return 0;
  // It is never destroyed, since a static object's destructor may end a range.
  thread_local std::vector<std::uint64_t>& pushed = *new std::vector<std::uint64_t>;
  const std::lock_guard lock(annotations().mutex);
  switch (what) {
  case cu2clMark: endRange(startRange(text)); break;
  case cu2clPushRange: pushed.push_back(startRange(text)); break;
  case cu2clStartRange: return startRange(text);
  case cu2clEndRange: endRange(range); break;
  case cu2clPopRange:
    if (pushed.empty()) break;
    endRange(pushed.back());
    pushed.pop_back();
  }
  return 0;
}

const char* cu2clKeepText(const void* text, int isWide) {
  if (!trace() || text == nullptr) return nullptr;
  const std::lock_guard lock(annotations().mutex);
  std::string copy = isWide ? narrowed(static_cast<const wchar_t*>(text)) : static_cast<const char*>(text);
  return annotations().texts.insert(std::move(copy)).first->c_str();
}
