// Joins the PTX of several kernels into the one kernel that runs their chains.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "targets/chains.h"

namespace cu2cl::targets {

/// Nothing if the PTX has what would mean something else in a chain.
std::optional<ChainMember> chainMemberOfPtx(std::string_view ptx);

/// For compute capability 7.0 and later. Links lie `linkBytes` apart.
std::string chainOfPtx(std::span<const ChainMember> members, std::uint32_t linkBytes);

}  // namespace cu2cl::targets
