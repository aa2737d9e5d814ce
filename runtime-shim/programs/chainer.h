// Builds the program that runs a context's short kernels in chains, once they have been launched often enough.
#pragma once

#include <atomic>
#include <future>
#include <list>
#include <span>

#include "common/settings.h"
#include "programs/cl_context.h"

namespace cu2cl::runtime {

class ChainProgram {
 public:
  ChainProgram(const ClContext& clContext, std::vector<targets::ChainMember> members, bool isAside);

  const std::vector<targets::ChainMember>& members() const { return members_; }
  std::uint32_t linkBytes() const { return linkBytes_; }

  /// What the largest link needs.
  struct Extent {
    std::uint32_t blocks = 0;
    std::uint32_t threads = 0;
    std::uint32_t sharedBytes = 0;
  };
  using Table = std::array<std::byte, targets::kChainTableBytes>;
  void enqueue(cl_command_queue queue, std::uint64_t state, const Table& table, std::size_t links, Extent extent);

 private:
  std::vector<targets::ChainMember> members_;
  std::uint32_t linkBytes_;
  opencl::Program program_;
  opencl::Kernel kernel_;
  std::mutex mutex_;
};

/// A build of a kernel whose launches may join chains.
class Chainable {
 public:
  /// Null if the kernel, the device or the user rules it out.
  static std::shared_ptr<Chainable> make(const targets::Profile& device, std::string_view binary);
  /// Whether `make` is worth calling.
  static bool areWanted(const targets::Profile& device);

  explicit Chainable(targets::ChainMember member) : member_(std::move(member)) {}

  const targets::ChainMember& member() const { return member_; }

 private:
  friend class Chainer;

  const targets::ChainMember member_;
  // These need the chainer's mutex.
  std::uint64_t launches_ = 0;
  const ChainProgram* soughtIn_ = nullptr;
  std::optional<std::uint32_t> index_;
};

class Chainer {
 public:
  explicit Chainer(const ClContext& clContext, Specialization mode = settings().specialization)
      : clContext_(clContext), isForced_(mode == Specialization::Chains) {}

  /// For tests: a kernel joins at its first launch.
  bool isForced() const { return isForced_; }

  struct Place {
    ChainProgram* program = nullptr;  ///< Null if none has the kernel yet. It lives as long as the chainer.
    std::uint32_t index = 0;
  };
  /// For a launch that a chain would make faster.
  Place placeOf(const std::shared_ptr<Chainable>& kernel);

  /// Makes the program that an earlier run would have gained from, by its note.
  void preload(const std::string& note);
  /// Waits for a build that has begun, and starts no more. Returns the note for the next run, if that has changed.
  std::optional<std::string> finish();

 private:
  using Members = std::vector<targets::ChainMember>;
  using Built = std::unique_ptr<ChainProgram>;

  Built build(Members members, bool isAside) const;
  // These need the mutex.
  Place find(Chainable& kernel) const;
  Members chooseMembers();
  void adopt(Built program);
  void noteMiss();

  const ClContext& clContext_;
  const bool isForced_;
  std::mutex mutex_;
  bool isFinished_ = false;
  bool hasRecalled_ = false;
  std::vector<std::shared_ptr<Chainable>> used_;
  std::uint64_t launches_ = 0;
  std::uint64_t misses_ = 0;
  unsigned builds_ = 0;
  std::list<Built> programs_;  ///< The last is in use. None is released, since a driver may then wait for the device.
  std::future<Built> building_;
};

}  // namespace cu2cl::runtime
