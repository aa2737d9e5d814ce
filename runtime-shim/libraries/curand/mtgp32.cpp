#include <curand_kernel.h>
#include <curand_mtgp32_host.h>

#include <array>

#include "curand/twisters.h"

namespace cu2cl::libraries::random {
namespace {

class Mtgp32 final : public Twisters {
 public:
  Mtgp32(unsigned long long seed, int count)
      : tables_(curand_detail::tablesOf(mtgp32dc_params_fast_11213)),
        states_(curand_detail::seededTwisters(mtgp32dc_params_fast_11213, tables_.get(), count, seed)) {}

  std::span<const unsigned> takeTurn() override {
    curandStateMtgp32* state = &states_[turns_++ % states_.size()];
    for (unsigned i = 0; i < words_.size(); ++i) words_[i] = tempered(state, curand_detail::twist(state, i));
    curand_detail::advance(words_.size(), state);
    return words_;
  }

 private:
  std::unique_ptr<mtgp32_kernel_params> tables_;
  std::vector<curandStateMtgp32> states_;
  std::size_t turns_ = 0;
  std::array<unsigned, MTGPDC_FLOOR_2P> words_{};
};

}  // namespace

std::unique_ptr<Twisters> makeMtgp32(unsigned long long seed, int count) {
  return std::make_unique<Mtgp32>(seed, count);
}

}  // namespace cu2cl::libraries::random
