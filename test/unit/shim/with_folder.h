#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace cu2cl::runtime {

/// Each test has a folder of its own, whose name a shell would misread.
class WithFolder : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::remove_all(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::filesystem::path& name, std::string_view text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
  }

  const std::filesystem::path folder_ =
      std::filesystem::absolute(std::string("a $'") + testing::UnitTest::GetInstance()->current_test_info()->name());
};

}  // namespace cu2cl::runtime
