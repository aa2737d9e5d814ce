#include "launch/child_launches.h"

#include <list>

#include "context/transfer.h"
#include "launch/kernel_arguments.h"
#include "launch/launcher.h"

namespace cu2cl::runtime {
namespace {

using Child = DeviceOutput::Child;

constexpr std::uint64_t kTailLaunchStream = 3;

// The words of a record, as device/children.cl and the translator lay them out.
enum LaunchWord : std::uint8_t { kGrid = 0, kBlock = 2, kSharedBytes = 4, kLaunchStream, kArguments };
enum TransferWord : std::uint8_t { kTo, kFrom, kSize, kTransferStream };

/// A parent that writes out of bounds may have damaged its records.
const std::uint64_t& wordOf(const Child& child, std::size_t index) {
  require(index < child.words.size(), cudaErrorLaunchFailure);
  return child.words[index];
}

bool isTailLaunch(const Child& child) {
  const std::size_t stream = child.kind == Child::Kind::Launch ? +kLaunchStream : +kTransferStream;
  return wordOf(child, stream) == kTailLaunchStream;
}

dim3 sizeAt(const Child& child, std::size_t index) {
  const std::uint64_t xy = wordOf(child, index);
  return {static_cast<unsigned>(xy), static_cast<unsigned>(xy >> 32), static_cast<unsigned>(wordOf(child, index + 1))};
}

std::vector<void*> argumentsOf(Child& child, const format::Kernel& kernel) {
  std::vector<void*> arguments;
  std::size_t next = kArguments;
  for (const ArgumentSlot& slot : argumentSlotsOf(kernel)) {
    arguments.push_back(child.words.data() + next);
    next += (slot.size + 7) / 8;
  }
  require(next == child.words.size(), cudaErrorLaunchFailure);
  return arguments;
}

/// Returns whether it may have children of its own.
bool launchChild(Child& child, const std::shared_ptr<LoadedModule>& module, Stream& stream) {
  const Function function{module, module->kernelOf(child.key)};
  const format::Kernel& kernel = function.kernel.described();
  const LaunchShape shape{sizeAt(child, kGrid), sizeAt(child, kBlock), wordOf(child, kSharedBytes)};
  try {
    launchAlone(function, shape, argumentsOf(child, kernel).data(), stream);
  } catch (const Error& error) {
    if (error.code != cudaErrorInvalidValue) throw;
    // CUDA tells only the thread that made the launch, which has ended by now.
    report(kernel.location + ": a kernel launched '" + kernel.name +
           "' with an invalid configuration, so it does not run");
    return false;
  }
  return function.kernel.needs(format::Feature::Children);
}

void transfer(const Child& child, Stream& stream) {
  const Rows to{wordOf(child, kTo)};
  const Area area{wordOf(child, kSize)};
  if (child.kind == Child::Kind::Fill) return fill(stream, to, area, {static_cast<std::uint8_t>(wordOf(child, kFrom))});
  copy(stream, to, {wordOf(child, kFrom)}, area, cudaMemcpyDefault, Call::Asynchronous);
}

}  // namespace

void runChildren(const Function& parent, Stream& stream) {
  // A launch is complete when its descendants are, so they go before its siblings.
  std::list<Child> pending;
  const auto collect = [&] {
    stream.context().synchronize(stream);
    std::list<Child> others;
    std::list<Child> tails;
    for (Child& child : stream.output().takeChildren())
      (isTailLaunch(child) ? tails : others).push_back(std::move(child));
    pending.splice(pending.begin(), tails);
    pending.splice(pending.begin(), others);
  };
  for (collect(); !pending.empty();) {
    Child child = std::move(pending.front());
    pending.pop_front();
    if (child.kind != Child::Kind::Launch) {
      transfer(child, stream);
    } else if (launchChild(child, parent.module, stream)) {
      collect();
    }
  }
}

}  // namespace cu2cl::runtime
