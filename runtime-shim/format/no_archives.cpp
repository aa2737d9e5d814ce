// Stands for the translator's pipeline in a runtime that serves only ports.
#include <stdexcept>

#include "format/archive.h"

namespace cu2cl::format {

bool opensArchives() { return false; }

std::unique_ptr<Archive> openArchive(std::string_view /*bytes*/) {
  throw std::runtime_error("it was compiled by cu2cl-cc, and this runtime was built with CU2CL_BUILD_TRANSLATOR=OFF");
}

std::vector<std::string_view> archivesIn(std::string_view /*file*/) { return {}; }

}  // namespace cu2cl::format
