// Stores a program so that its kernels can be read and translated one by one.
#pragma once

#include <string>

#include "pipeline/program.h"

namespace cu2cl::pipeline {

/// Takes the program as the front end or the linker leaves it.
std::string writeArchive(const Program& program);

}  // namespace cu2cl::pipeline
