#include "memory/changes.h"

#include <gtest/gtest.h>

namespace cu2cl::runtime {
namespace {

using namespace std::string_view_literals;

TEST(Changes, KeepWhatTheHostWroteMeanwhile) {
  std::string host = "....HH....";
  EXPECT_FALSE(applyChanges(".........."sv, ".k.......k"sv, host.data()));
  EXPECT_EQ(host, ".k..HH...k");
}

TEST(Changes, ClashInAWordThatBothWrote) {
  std::string host = "....H...";
  EXPECT_TRUE(applyChanges("........"sv, "......k."sv, host.data()));
  EXPECT_EQ(host, "....H.k.");
}

}  // namespace
}  // namespace cu2cl::runtime
