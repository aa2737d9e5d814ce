// The requests and their layouts are those of `uvm_ioctl.h` in NVIDIA's open kernel modules.
#include "targets/nvidia_pager.h"

#include "common/round_up.h"
#include "os/device_files.h"
#include "os/os.h"

namespace cu2cl::targets {
namespace {

using runtime::roundUp;
using Uuid = decltype(Profile::uuid);

constexpr int kFirstWithPageFaults = 60;
constexpr std::size_t kLargePage = std::size_t{2} << 20;
constexpr Uuid kHost = {'\xa6', '\x5e', '\x0f', '\x4e', '\xd7', '\xd4', '\x7b', '\xa2',
                        '\x50', '\x47', '\x41', '\x2c', '\x14', '\x2a', '\x77', '\x73'};
constexpr std::uint32_t kUnanswered = ~0U;

struct Validate {
  static constexpr unsigned long kRequest = 72;
  std::uintptr_t start;
  std::size_t size;
  std::uint32_t status = kUnanswered;
};

struct Migrate {
  static constexpr unsigned long kRequest = 51;
  std::uintptr_t start;
  std::size_t size;
  Uuid destination;
  std::uint32_t flags = 0;
  std::uint64_t semaphore = 0;
  std::uint32_t payload = 0;
  std::int32_t numaNode = -1;
  std::uint64_t startOfRest = 0;
  std::uint64_t sizeOfRest = 0;
  std::uint32_t status = kUnanswered;
};

class NvidiaPager final : public Pager {
 public:
  NvidiaPager(int descriptor, const Uuid& device) : descriptor_(descriptor), device_(device) {}

  std::shared_ptr<void> allocate(std::size_t size) const override {
    size = roundUp(size, kLargePage);
    std::shared_ptr<void> pages = os::mapAtOwnOffset(descriptor_, size, kLargePage);
    // While the system suspends, the module accepts a mapping and leaves it dead.
    return pages && ask(Validate{reinterpret_cast<std::uintptr_t>(pages.get()), size}) ? pages : nullptr;
  }

  bool move(std::uintptr_t start, std::size_t size, Side to) const override {
    const std::size_t before = start % os::pageSize();
    return ask(Migrate{start - before, roundUp(before + size, os::pageSize()), to == Side::Device ? device_ : kHost});
  }

 private:
  template <class Request>
  bool ask(Request request) const {
    return os::control(descriptor_, Request::kRequest, &request) && request.status == 0;
  }

  int descriptor_;
  Uuid device_;
};

}  // namespace

std::unique_ptr<Pager> findNvidiaPager(const Profile& device) {
  if (device.ptxCapability < kFirstWithPageFaults) return nullptr;
  for (const int descriptor : os::descriptorsOf("/dev/nvidia-uvm")) {
    auto pager = std::make_unique<NvidiaPager>(descriptor, device.uuid);
    const std::shared_ptr<void> trial = pager->allocate(1);
    if (trial && pager->move(reinterpret_cast<std::uintptr_t>(trial.get()), 1, Pager::Side::Device)) return pager;
  }
  return nullptr;
}

}  // namespace cu2cl::targets
