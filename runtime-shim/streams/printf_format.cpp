#include "streams/printf_format.h"

#include <algorithm>
#include <bit>
#include <cstdio>

namespace cu2cl::runtime {
namespace {

// device/output.cl must agree on which characters come before a conversion's letter.
constexpr std::string_view kModifiers = "-+ #0123456789.*hlLjzt";
constexpr std::string_view kWideLengths = "lLjzt";

bool isOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

template <class T>
std::string formatOne(const std::string& conversion, T value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

class Formatter {
 public:
  Formatter(std::span<const std::uint64_t> arguments, std::string_view strings)
      : arguments_(arguments), strings_(strings) {}

  std::string convert(std::string_view conversion) {
    const char letter = conversion.back();
    if (letter == '%') return "%";
    if (arguments_.size() <= static_cast<std::size_t>(std::ranges::count(conversion, '*')))
      return std::string(conversion);
    const std::string start = withoutLength(conversion.substr(0, conversion.size() - 1));
    const std::uint64_t value = take();
    if (isOneOf(letter, "diouxX")) {
      if (conversion.find_first_of(kWideLengths) != std::string_view::npos)
        return formatOne(start + "ll" + letter, static_cast<long long>(value));
      const std::size_t halvings = std::min<std::size_t>(std::ranges::count(conversion, 'h'), 2);
      return formatOne(start + std::string(halvings, 'h') + letter, static_cast<int>(value));
    }
    if (isOneOf(letter, "fFeEgGaA")) return formatOne(start + letter, std::bit_cast<double>(value));
    if (letter == 'c') return formatOne(start + letter, static_cast<int>(value));
    if (letter == 'p') return formatOne(start + letter, reinterpret_cast<void*>(value));
    if (letter != 's') return std::string(conversion);
    const std::string string(takeString(strings_));
    return formatOne(start + letter, string.c_str());
  }

 private:
  std::uint64_t take() {
    const std::uint64_t value = arguments_.front();
    arguments_ = arguments_.subspan(1);
    return value;
  }

  /// The flags, width and precision, with each `*` replaced by its argument.
  std::string withoutLength(std::string_view modifiers) {
    std::string text;
    for (char c : modifiers) {
      if (c != '*') {
        if (c != 'h' && !isOneOf(c, kWideLengths)) text += c;
      } else if (const int number = static_cast<int>(take()); number < 0 && text.back() == '.') {
        text.pop_back();
      } else {
        text += std::to_string(number);
      }
    }
    return text;
  }

  std::span<const std::uint64_t> arguments_;
  std::string_view strings_;
};

}  // namespace

std::string_view takeString(std::string_view& strings) {
  const std::string_view first = strings.substr(0, strings.find('\0'));
  strings.remove_prefix(std::min(first.size() + 1, strings.size()));
  return first;
}

std::string formatPrintf(std::string_view format, std::span<const std::uint64_t> arguments, std::string_view strings) {
  Formatter formatter(arguments, strings);
  std::string text;
  for (std::size_t start = 0; (start = format.find('%')) != std::string_view::npos;) {
    const std::size_t letter = format.find_first_not_of(kModifiers, start + 1);
    if (letter == std::string_view::npos) break;
    text += format.substr(0, start);
    text += formatter.convert(format.substr(start, letter + 1 - start));
    format.remove_prefix(letter + 1);
  }
  return text += format;
}

}  // namespace cu2cl::runtime
