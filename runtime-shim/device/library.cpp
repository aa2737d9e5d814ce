#include "device/library.h"

namespace cu2cl::device {

std::string_view librarySource() {
  static constexpr char kSource[] =
#include "library_source.inc"
      ;
  return {kSource, sizeof kSource - 1};
}

}  // namespace cu2cl::device
