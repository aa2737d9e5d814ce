// The table of nvcc's options.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

struct NvccOption {
  enum class Takes : std::uint8_t {
    Nothing,
    Value,  ///< After `=`, or in the next word.
    List,   ///< Likewise; the action is called for each of its comma-separated items.
  };

  std::string_view longName;
  std::string_view shortName;
  Takes takes;
  void (*action)(NvccCommand& command, const std::string& value);
  std::string_view help;
  bool joins = false;  ///< The value may follow the short name directly, as in `-O3`.
};

/// Options that do something, each with its help.
std::span<const NvccOption> activeNvccOptions();

/// Options that only tune nvcc's code generator or its messages.
std::span<const NvccOption> ignoredNvccOptions();

/// Options whose meaning we cannot give; the help says why.
std::span<const NvccOption> refusedNvccOptions();

}  // namespace cu2cl::tools
