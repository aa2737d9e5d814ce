// The readers' properties, on the seeds and on the same random edits of them in every run.
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "readers.h"
#include "tools/common/system.h"

namespace cu2cl::fuzz {
namespace {

std::vector<std::string> textsIn(const std::filesystem::path& folder) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::directory_iterator(CU2CL_FUZZ_FOLDER / folder))
    texts.push_back(tools::readFile(entry));
  std::ranges::sort(texts);
  return texts;
}

/// Replaces a few characters by a piece of any seed, or by one random byte.
std::string mutated(std::string text, const std::vector<std::string>& seeds, std::mt19937& random) {
  constexpr unsigned kLongestEdit = 12;
  const std::string& donor = seeds[random() % seeds.size()];
  const std::size_t start = random() % donor.size();
  std::string piece = donor.substr(start, random() % kLongestEdit);
  if (random() % 4 == 0) piece = std::string(1, static_cast<char>(random()));
  const std::size_t place = random() % text.size();
  return text.replace(place, random() % kLongestEdit, piece);
}

TEST(Readers, AcceptTheirSeeds) {
  for (const Reader& reader : readers()) {
    for (const std::string& seed : textsIn("seeds/" + reader.name.str())) EXPECT_TRUE(reader.read(seed)) << seed;
  }
}

TEST(Readers, AcceptOrRefuseEditedSeeds) {
  constexpr unsigned kEdits = 4000;
  for (const Reader& reader : readers()) {
    const std::vector<std::string> seeds = textsIn("seeds/" + reader.name.str());
    std::mt19937 random(1);
    unsigned accepted = 0;
    for (unsigned i = 0; i < kEdits; ++i) {
      const std::string text = mutated(seeds[i % seeds.size()], seeds, random);
      ASSERT_NO_THROW(accepted += reader.read(text) ? 1 : 0) << text;
    }
    EXPECT_GT(accepted, 0U) << reader.name.str();
    EXPECT_LT(accepted, kEdits) << reader.name.str();
  }
}

}  // namespace
}  // namespace cu2cl::fuzz
