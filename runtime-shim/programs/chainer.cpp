#include "programs/chainer.h"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

#include "common/error.h"
#include "programs/background.h"
#include "tracing/trace.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using opencl::cl;
using opencl::setArgument;
using targets::ChainMember;

// A chain saves 2 to 3 µs for each launch. Its program takes 3 ms to load, and 200 ms to build aside.
constexpr std::uint64_t kLaunchesWorthLoading = 1000;
constexpr std::uint64_t kLaunchesWorthBuilding = 32000;

constexpr std::size_t kMostMembers = 32;
constexpr std::size_t kMostMemberBytes = std::size_t{48} << 10;
constexpr std::size_t kMostProgramBytes = std::size_t{192} << 10;
constexpr std::size_t kFewestLinksInTable = 8;

}  // namespace

ChainProgram::ChainProgram(const ClContext& clContext, std::vector<ChainMember> members, bool isAside)
    : members_(std::move(members)), linkBytes_(std::ranges::max(members_, {}, &ChainMember::linkBytes).linkBytes) {
  const std::string binary = clContext.device().driver->chainOf(members_, linkBytes_);
  program_ = isAside ? clContext.loadBinaryAside(binary) : clContext.loadBinary(binary);
  kernel_.reset(cl().CreateKernel.create(program_.get(), targets::kChainEntry));
}

void ChainProgram::enqueue(cl_command_queue queue, std::uint64_t state, const Table& table, std::size_t links,
                           Extent extent) {
  const std::size_t global[] = {std::size_t{extent.blocks} * extent.threads, links};
  const std::size_t local[] = {extent.threads, 1};
  const std::lock_guard lock(mutex_);
  setArgument(kernel_.get(), 0, state);
  setArgument(kernel_.get(), 1, table);
  cl().SetKernelArg(kernel_.get(), 2, std::max(extent.sharedBytes, 1U), nullptr);
  cl().EnqueueNDRangeKernel(queue, kernel_.get(), 2, nullptr, global, local, 0, nullptr, nullptr);
}

/// A trace wants the time of each launch.
bool Chainable::areWanted(const targets::Profile& device) {
  const Specialization mode = settings().specialization;
  const bool isAllowed = mode == Specialization::WhenHot || mode == Specialization::Chains;
  return device.runsChains && isAllowed && !settings().check && !trace();
}

std::shared_ptr<Chainable> Chainable::make(const targets::Profile& device, std::string_view binary) {
  if (!areWanted(device) || binary.size() > kMostMemberBytes) return nullptr;
  std::optional<ChainMember> member = device.driver->chainMemberOf(binary);
  if (!member || member->linkBytes * kFewestLinksInTable > targets::kChainTableBytes) return nullptr;
  return std::make_shared<Chainable>(std::move(*member));
}

Chainer::Place Chainer::placeOf(const std::shared_ptr<Chainable>& kernel) {
  const std::lock_guard lock(mutex_);
  if (isFinished_) return {};
  ++launches_;
  if (kernel->launches_++ == 0) used_.push_back(kernel);
  if (const Place place = find(*kernel); place.program) return place;
  noteMiss();
  return find(*kernel);
}

Chainer::Place Chainer::find(Chainable& kernel) const {
  if (programs_.empty()) return {};
  ChainProgram* program = programs_.back().get();
  if (std::exchange(kernel.soughtIn_, program) != program) {
    const std::vector<ChainMember>& members = program->members();
    const auto found = std::ranges::find(members, kernel.member_.binary, &ChainMember::binary);
    kernel.index_ = found == members.end() ? std::nullopt : std::optional<std::uint32_t>(found - members.begin());
  }
  return kernel.index_ ? Place{program, *kernel.index_} : Place();
}

/// Each build needs four times the misses of the last, since some kernels may never fit.
void Chainer::noteMiss() {
  ++misses_;
  if (isForced()) return adopt(build(chooseMembers(), /*isAside=*/false));
  if (building_.valid()) {
    if (building_.wait_for(0s) == std::future_status::ready) adopt(building_.get());
  } else if (misses_ >= kLaunchesWorthBuilding << 2 * builds_) {
    ++builds_;
    try {
      building_ = inBackground([this, members = chooseMembers()] { return build(members, /*isAside=*/true); });
    } catch (const std::system_error&) {
      return;
    }
  }
}

/// The most used that fit, in an order that does not vary between runs, so that the driver's cache knows the program.
Chainer::Members Chainer::chooseMembers() {
  const auto launchesOf = [](const std::shared_ptr<Chainable>& kernel) { return kernel->launches_; };
  // A test wants the kernel that has just come.
  isForced() ? std::ranges::sort(used_, {}, launchesOf) : std::ranges::sort(used_, std::greater(), launchesOf);
  Members members;
  std::size_t bytes = 0;
  for (const std::shared_ptr<Chainable>& kernel : used_) {
    bytes += kernel->member_.binary.size();
    if (bytes > kMostProgramBytes || members.size() == kMostMembers) break;
    members.push_back(kernel->member_);
  }
  std::ranges::sort(members, {}, &ChainMember::binary);
  return members;
}

Chainer::Built Chainer::build(Members members, bool isAside) const {
  try {
    return members.empty() ? nullptr : std::make_unique<ChainProgram>(clContext_, std::move(members), isAside);
  } catch (const opencl::BuildError& error) {
    if (isForced()) report("cannot build a chain: " + error.log());
    return nullptr;
  } catch (const opencl::Error&) {
    return nullptr;  // A kernel has faulted, and the program hears of that elsewhere.
  }
}

void Chainer::adopt(Built program) {
  if (program) programs_.push_back(std::move(program));
}

void Chainer::preload(const std::string& note) {
  if (!Chainable::areWanted(clContext_.device()) || isForced()) return;
  std::istringstream binaries(note);
  Members members;
  for (std::string binary; binaries >> std::quoted(binary);) {
    if (const std::shared_ptr<Chainable> kernel = Chainable::make(clContext_.device(), binary))
      members.push_back(kernel->member_);
  }
  Built program = build(std::move(members), /*isAside=*/false);
  const std::lock_guard lock(mutex_);
  hasRecalled_ = !note.empty();
  adopt(std::move(program));
}

std::optional<std::string> Chainer::finish() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(isFinished_, true) || isForced()) return std::nullopt;
  if (building_.valid()) building_.wait();
  if (hasRecalled_ && launches_ < kLaunchesWorthLoading / 2) return "";
  if (misses_ < kLaunchesWorthLoading) return std::nullopt;
  std::ostringstream note;
  for (const ChainMember& member : chooseMembers()) note << std::quoted(member.binary);
  return note.str();
}

}  // namespace cu2cl::runtime
