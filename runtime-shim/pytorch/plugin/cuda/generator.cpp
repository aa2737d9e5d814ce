// CUDA's generator of random numbers: a seed for Philox, and how far its sequence has been used.
#include "cuda/generator.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ceil_div.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <ATen/ops/full.h>
#include <c10/cuda/CUDAFunctions.h>
#include <cu2cl_torch/release.h>

#include <cstring>
#include <vector>

#include "cuda/devices.h"

namespace at {
namespace {

constexpr uint64_t kPhiloxWords = 4;

/// What `get_rng_state` gives, so that checkpoints pass to and from a CUDA build.
struct SavedState {
  uint64_t seed = 0;
  uint64_t offset = 0;
};

}  // namespace

CUDAGeneratorImpl::CUDAGeneratorImpl(DeviceIndex device)
    : CUDAGeneratorImpl(device, c10::make_intrusive<CUDAGeneratorState>()) {}

CUDAGeneratorImpl::CUDAGeneratorImpl(DeviceIndex device, c10::intrusive_ptr<CUDAGeneratorState> state)
    : GeneratorImpl(Device(kCUDA, device), DispatchKeySet(DispatchKey::CUDA)), state_(std::move(state)) {}

DeviceType CUDAGeneratorImpl::device_type() { return kCUDA; }

std::shared_ptr<CUDAGeneratorImpl> CUDAGeneratorImpl::clone() const {
  return std::shared_ptr<CUDAGeneratorImpl>(clone_impl());
}

CUDAGeneratorImpl* CUDAGeneratorImpl::clone_impl() const {
  return new CUDAGeneratorImpl(device().index(), c10::make_intrusive<CUDAGeneratorState>(current_seed(), get_offset()));
}

uint64_t CUDAGeneratorImpl::current_seed() const { return state_->seed_; }

void CUDAGeneratorImpl::set_current_seed(uint64_t seed) {
  state_->seed_ = seed;
  set_offset(0);
}

uint64_t CUDAGeneratorImpl::seed() {
  set_current_seed(c10::detail::getNonDeterministicRandom(true));
  return current_seed();
}

uint64_t CUDAGeneratorImpl::get_offset() const { return state_->philox_offset_per_thread_; }
uint64_t CUDAGeneratorImpl::philox_offset_per_thread() const { return get_offset(); }

void CUDAGeneratorImpl::set_offset(uint64_t offset) {
  TORCH_CHECK(offset % kPhiloxWords == 0, "offset must be a multiple of ", kPhiloxWords);
  state_->philox_offset_per_thread_ = offset;
}

void CUDAGeneratorImpl::set_philox_offset_per_thread(uint64_t offset) { set_offset(offset); }

c10::intrusive_ptr<TensorImpl> CUDAGeneratorImpl::get_state() const {
  const SavedState saved{current_seed(), get_offset()};
  const TensorBase bytes = detail::empty_cpu({sizeof saved}, kByte);
  std::memcpy(bytes.data_ptr(), &saved, sizeof saved);
  return bytes.getIntrusivePtr();
}

void CUDAGeneratorImpl::set_state(const TensorImpl& bytes) {
  detail::check_rng_state(bytes);
  SavedState saved;
  // The oldest states have only a seed.
  TORCH_CHECK(bytes.numel() == sizeof saved || bytes.numel() == sizeof saved.seed, "RNG state is wrong size");
  std::memcpy(static_cast<void*>(&saved), bytes.data(), bytes.numel());
  set_current_seed(saved.seed);
  set_offset(saved.offset);
}

c10::intrusive_ptr<c10::GeneratorImpl> CUDAGeneratorImpl::graphsafe_get_state() const {
  return c10::make_intrusive<CUDAGeneratorImpl>(device().index(), state_);
}

void CUDAGeneratorImpl::graphsafe_set_state(const c10::intrusive_ptr<GeneratorImpl>& other) {
  state_ = check_generator<CUDAGeneratorImpl>(Generator(other))->state_;
}

std::pair<uint64_t, uint64_t> CUDAGeneratorImpl::philox_engine_inputs(uint64_t increment) {
  const uint64_t offset = get_offset();
  set_offset(offset + round_up(increment, kPhiloxWords));
  return {current_seed(), offset};
}

PhiloxCudaState CUDAGeneratorImpl::philox_cuda_state(uint64_t increment) {
  const auto [seed, offset] = philox_engine_inputs(increment);
  return {seed, offset};
}

#if CU2CL_TORCH_RELEASE >= 214
void CUDAGeneratorImpl::philox_state(uint64_t increment, Tensor& seed, Tensor& offset, Tensor& offsetInGraph) {
  const auto wordOf = [](uint64_t value) { return full({1}, static_cast<int64_t>(value), kLong); };
  const auto inputs = philox_engine_inputs(increment);
  seed = wordOf(inputs.first);
  offset = wordOf(inputs.second);
  offsetInGraph = wordOf(0);
}
#endif

Generator cuda::detail::createCUDAGenerator(DeviceIndex device) {
  return make_generator<CUDAGeneratorImpl>(cu2cl::pytorch::resolveDevice(device));
}

const Generator& cuda::detail::getDefaultCUDAGenerator(DeviceIndex device) {
  static const auto& generators = *new std::vector<Generator>([] {
    std::vector<Generator> all;
    for (DeviceIndex index = 0; index < c10::cuda::device_count(); ++index) all.push_back(createCUDAGenerator(index));
    for (Generator& generator : all) generator.seed();
    return all;
  }());
  return generators[cu2cl::pytorch::resolveDevice(device)];
}

}  // namespace at

namespace cu2cl::pytorch {

std::pair<uint64_t, uint64_t> reservePhiloxSteps(const std::optional<at::Generator>& given, uint64_t steps) {
  auto& generator =
      *at::get_generator_or_default<at::CUDAGeneratorImpl>(given, at::cuda::detail::getDefaultCUDAGenerator());
  const std::lock_guard lock(generator.mutex_);
  return generator.philox_engine_inputs(steps);
}

}  // namespace cu2cl::pytorch
