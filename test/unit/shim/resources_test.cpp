// The pool and the choice of devices, each apart from any driver.
#include <gmock/gmock.h>

#include <random>

#include "devices/choice.h"
#include "devices/report.h"
#include "memory/pool.h"
#include "targets/advice.h"
#include "targets/driver.h"
#include "with_folder.h"

namespace cu2cl::runtime {
namespace {

namespace fs = std::filesystem;
using targets::adviseOnHiddenGpus;
using targets::Profile;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

class PoolTest : public testing::Test {
 protected:
  std::shared_ptr<Slab> makeSlab(std::size_t size) {
    auto slab = std::make_shared<Slab>(Slab{std::exchange(next_, next_ + size), size});
    slabs_.push_back(slab);
    return slab;
  }

  std::size_t heldBytes() const {
    std::size_t bytes = 0;
    for (const std::weak_ptr<Slab>& slab : slabs_) bytes += slab.expired() ? 0 : slab.lock()->size;
    return bytes;
  }

  Address next_ = 128;
  std::vector<std::weak_ptr<Slab>> slabs_;
  Pool pool_{[this](std::size_t size) { return makeSlab(size); }, 256 * kMebibyte, true};
};

TEST_F(PoolTest, GivesAlignedBlocksThatNeverOverlapAndTakesThemAllBack) {
  std::mt19937 random(1);
  std::map<Address, std::pair<Pool::Block, std::size_t>> live;
  const auto freeOne = [&] {
    const auto victim = std::next(live.begin(), static_cast<long>(random() % live.size()));
    pool_.free(victim->second.first, victim->second.second);
    live.erase(victim);
  };
  for (int i = 0; i < 5000; ++i) {
    const std::size_t size = 1 + random() % (std::size_t{1} << random() % 22);
    const Pool::Block block = pool_.allocate(size);
    ASSERT_EQ(block.address % Pool::kAlignment, 0U);
    ASSERT_LE(block.address + size, block.slab->address + block.slab->size);
    const auto next = live.lower_bound(block.address);
    ASSERT_TRUE(next == live.end() || block.address + size <= next->first);
    ASSERT_TRUE(next == live.begin() || std::prev(next)->first + std::prev(next)->second.second <= block.address);
    live[block.address] = {block, size};
    if (live.size() > 200) freeOne();
  }
  while (!live.empty()) freeOne();
  EXPECT_THAT(pool_.slabsInUse(), IsEmpty());
  EXPECT_TRUE(pool_.allocate(255 * kMebibyte).slab);
  EXPECT_FALSE(pool_.allocate(2 * kMebibyte).slab);
}

TEST_F(PoolTest, DoesNotGoBackToTheDriverInASteadyLoop) {
  for (int i = 0; i < 1000; ++i) {
    for (std::size_t size : {std::size_t{100}, 30 * kMebibyte}) pool_.free(pool_.allocate(size), size);
  }
  EXPECT_EQ(slabs_.size(), 2U);
}

TEST_F(PoolTest, HoldsAtMostATenthAnd64MebibytesMoreThanIsInUse) {
  ASSERT_TRUE(pool_.allocate(100 * kMebibyte).slab);
  for (std::size_t size = kMebibyte / 2; size < 120 * kMebibyte; size += 7 * kMebibyte) {
    pool_.free(pool_.allocate(size), size);
    ASSERT_LE(heldBytes(), (110 + 64) * kMebibyte);
  }
}

std::vector<Profile> workstation() {
  const Profile radeon{
      {.isGpu = true, .name = "Radeon RX 7900", .platformName = "ROCm", .vendorId = 0x1002, .computeUnits = 48},
      &targets::amdDriver(),
      {},
      targets::Preference::MakersOwn};
  return {
      {{.isCpu = true, .name = "Xeon", .platformName = "PoCL", .computeUnits = 128, .clockMegahertz = 3000}},
      {{.isGpu = true, .name = "Iris", .platformName = "Intel", .vendorId = 0x8086, .integrated = true}},
      {{.isGpu = true, .name = "Radeon RX 7900", .platformName = "rusticl", .vendorId = 0x1002, .computeUnits = 96}},
      radeon,
      radeon};
}

TEST(Choice, PrefersDiscreteGpusThroughTheirMakersDriver) {
  EXPECT_THAT(chooseDevices(workstation(), ""), ElementsAre(3, 4));
  EXPECT_THAT(chooseDevices(std::span<const Profile>(workstation()).first(2), ""), ElementsAre(1));
}

TEST(Choice, TakesIndicesKindsAndNames) {
  EXPECT_THAT(chooseDevices(workstation(), "CPU"), ElementsAre(0));
  EXPECT_THAT(chooseDevices(workstation(), "7900"), ElementsAre(3, 4));
  EXPECT_THAT(chooseDevices(workstation(), "rusticl,iris,0"), ElementsAre(2, 1, 0));
  EXPECT_THAT(chooseDevices(workstation(), "0,9"), IsEmpty());
}

TEST(Choice, PutsADriverOfLastResortBehindTheCpu) {
  std::vector<Profile> devices = workstation();
  for (Profile& device : devices) {
    if (device.isGpu) device.preference = targets::Preference::LastResort;
  }
  EXPECT_FALSE(devices[chooseDevices(devices, "").front()].isGpu);
  EXPECT_TRUE(devices[chooseDevices(devices, "gpu").front()].isGpu);
}

TEST(Multiprocessor, OfRdnaHasMoreSharedMemoryThanABlockMayUse) {
  const auto unitOf = [](const char* name) {
    Profile device;
    device.name = name;
    device.localMemory = 65536;
    return targets::amdDriver().multiprocessor(device);
  };
  EXPECT_EQ(unitOf("Radeon RX 7900 XTX (gfx1100)").sharedBytes, 131072U);
  EXPECT_EQ(unitOf("gfx1100").sharedBytesPerBlock, 65536U);
  EXPECT_EQ(unitOf("gfx942").sharedBytes, 65536U);
}

using Advice = WithFolder;

TEST_F(Advice, NamesTheRemedyForAGpuThatNoDriverShows) {
  const std::vector<Profile> cpuOnly = {workstation()[0]};
  write("sys/bus/pci/devices/network/class", "0x020000\n");
  write("sys/bus/pci/devices/network/vendor", "0x8086\n");
  EXPECT_EQ(adviseOnHiddenGpus(cpuOnly, folder_), "");

  write("sys/bus/pci/devices/card/class", "0x030000\n");
  write("sys/bus/pci/devices/card/vendor", "0x1002\n");
  EXPECT_THAT(adviseOnHiddenGpus(cpuOnly, folder_), AllOf(HasSubstr("an AMD GPU"), HasSubstr("must name radeonsi"),
                                                          HasSubstr("no /dev/dri"), Not(HasSubstr("Intel"))));
  EXPECT_EQ(adviseOnHiddenGpus(workstation(), folder_), "");

  // Not even root can open a link to nowhere.
  fs::create_directories(folder_ / "dev/dri");
  fs::create_symlink("nowhere", folder_ / "dev/dri/renderD128");
  EXPECT_THAT(adviseOnHiddenGpus(cpuOnly, folder_), HasSubstr("join the render group"));
}

TEST_F(Advice, NoticesAGpuByItsDeviceNodeAlone) {
  write("dev/kfd", "");
  EXPECT_THAT(adviseOnHiddenGpus({}, folder_), AllOf(HasSubstr("mesa-opencl-icd"), Not(HasSubstr("render group"))));
}

}  // namespace
}  // namespace cu2cl::runtime
