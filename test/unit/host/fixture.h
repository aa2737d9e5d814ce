// Rewrites sources, then builds and runs them against the recording runtime.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "host/rewriter.h"
#include "parse/scratch_folder.h"

namespace cu2cl::host {

class RewriterTest : public testing::Test {
 protected:
  /// Adds the source's host code to the program in the folder `out`. Returns the messages, after "failed" if it did.
  std::string rewrite(const std::string& file);

  /// Writes the source into the scratch folder first.
  std::string rewrite(const std::string& name, const std::string& text);

  /// Returns what the program prints, or the compiler's messages if it gives any.
  std::string buildAndRun(const std::string& compiler = GXX);

  test::ScratchFolder folder;
  std::string standard = "-std=c++17";
  std::vector<std::string> parseArguments;
  std::vector<std::string> compilerArguments;
  bool selfContained = false;
  HostCode code;  ///< Of the latest source.

 private:
  std::string execute(const std::vector<std::string>& command);

  std::vector<std::string> sources_;
};

std::string readFile(const std::string& path);

}  // namespace cu2cl::host
