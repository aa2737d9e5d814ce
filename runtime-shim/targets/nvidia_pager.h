// Managed memory from the module of NVIDIA's driver that pages it, which its OpenCL uses but does not offer.
#pragma once

#include "targets/driver.h"

namespace cu2cl::targets {

/// Null unless a trial shows that the module moves pages to the device. Needs a context on it.
std::unique_ptr<Pager> findNvidiaPager(const Profile& device);

}  // namespace cu2cl::targets
