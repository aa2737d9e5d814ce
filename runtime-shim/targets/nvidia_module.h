// Takes apart the PTX of a program that has one kernel.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::targets {

/// Opcodes, directives, names and numbers, as views of the text.
std::vector<std::string_view> wordsOfPtx(std::string_view text);

/// None of its texts has comments.
struct PtxModule {
  struct Variable {
    std::string name;
    std::uint32_t size = 0;
    std::uint32_t alignment = 0;
    bool isPointer = false;  ///< A parameter that the driver gives a value of its own.
  };

  /// Nothing if it has a form that is not known here.
  static std::optional<PtxModule> parse(std::string_view ptx);

  std::string heading;
  double version = 0;
  std::string others;              ///< Functions and tables.
  std::vector<std::string> names;  ///< Those that `others` declares.
  std::vector<Variable> parameters;
  std::vector<Variable> shared;  ///< The kernel's static shared memory.
  std::string body;              ///< Without its braces, and without the declarations of `shared`.
  std::uint64_t localBytes = 0;  ///< A thread's arrays, in all functions.
};

}  // namespace cu2cl::targets
