#include "memory/address_space.h"

#include <gtest/gtest.h>

namespace cu2cl::runtime {
namespace {

TEST(AddressSpace, ForgetsDeviceMemoryThatIsFreed) {
  constexpr Address kStart = 0x10000;
  AddressSpace space;
  space.add({.kind = Allocation::Kind::Device, .address = kStart, .size = 256});
  EXPECT_TRUE(space.isInDeviceMemory(kStart + 8));
  EXPECT_TRUE(space.isInDeviceMemory(kStart + 8));
  EXPECT_FALSE(space.isInDeviceMemory(kStart + 256));

  space.remove(kStart);
  space.add({.kind = Allocation::Kind::Registered, .address = kStart, .size = 256});
  EXPECT_FALSE(space.isInDeviceMemory(kStart + 8));
}

}  // namespace
}  // namespace cu2cl::runtime
