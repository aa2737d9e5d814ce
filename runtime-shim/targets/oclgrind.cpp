// Oclgrind, the simulator.
#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

class Oclgrind final : public Driver {
  void describe(Profile& device) const override {
    device.preference = Preference::Simulator;
    device.quirks.runsCommandsInFlush = true;
  }
};

}  // namespace

const Driver& oclgrindDriver() {
  static constexpr Oclgrind kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
