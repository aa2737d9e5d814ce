// CU2CL_PROFILE: the sums of a trace, as a table.
#pragma once

#include <chrono>
#include <map>
#include <set>

#include "tracing/label.h"

namespace cu2cl::runtime {

class Summary {
 public:
  void add(const Label& label, std::chrono::nanoseconds time);
  std::string table() const;

 private:
  struct Sum {
    std::string name;
    std::string location;
    std::uint64_t calls = 0;
    std::chrono::nanoseconds time{};
    std::uint64_t bytes = 0;
    std::set<std::string> forms;
    std::set<std::string> hints;
  };

  /// The longest first.
  std::vector<const Sum*> sumsOf(std::initializer_list<std::string_view> categories) const;
  std::string kernels() const;
  std::string transfers() const;
  std::string onHost(const char* heading, std::initializer_list<std::string_view> categories) const;

  std::map<std::string, std::map<std::string, Sum>, std::less<>> sums_;  ///< By category, and then by name and place.
};

}  // namespace cu2cl::runtime
