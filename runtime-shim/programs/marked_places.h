// Edits the places that the translator has listed in its OpenCL C.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cu2cl::runtime {

/// Which places get macros or calls of the support library.
struct PlaceEdits {
  bool checks = false;            ///< See device/checks.cl.
  bool volatileAccesses = false;  ///< See device/coherence.cl.
  bool globalAccesses = false;    ///< There too.
  bool divisions = false;         ///< See device/division.cl.

  bool any() const { return checks || volatileAccesses || globalAccesses || divisions; }
};

/// `source` may be a slice of the text that `places` is for, with the other lines left empty. A check gives its line as
/// that of the source plus `linesBefore`.
std::string withEdits(std::string_view source, std::string_view places, PlaceEdits edits, std::uint32_t linesBefore);

}  // namespace cu2cl::runtime
