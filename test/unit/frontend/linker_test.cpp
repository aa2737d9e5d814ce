#include "linker/linker.h"

#include <llvm/ADT/StringRef.h>

#include "fixture.h"

namespace cu2cl::test {
namespace {

using testing::HasSubstr;

constexpr const char* kCaller =
    "__device__ void store(int*);\n__global__ void run(int* p) { __shared__ int s; store(&s); *p = s; }";
constexpr const char* kCallee = "__device__ void store(int* place) { *place = 4711; }";

class Linker : public testing::Test {
 protected:
  /// Each unit goes through its stored form.
  linker::Result link(const std::vector<std::string>& sources) {
    std::string stored;
    for (const std::string& source : sources) {
      const std::optional<linker::Unit> unit = translate(source, "unit" + std::to_string(stored.size())).code.unit;
      if (unit) stored += linker::toText(*unit);
    }
    units_ = llvm::cantFail(linker::parseUnits(stored));
    return linker::linkUnits(units(), {});
  }

  std::vector<const linker::Unit*> units() const {
    const auto pointers = llvm::make_pointer_range(units_);
    return {pointers.begin(), pointers.end()};
  }

 private:
  std::vector<linker::Unit> units_;
};

TEST_F(Linker, InfersSpacesAcrossUnits) {
  const linker::Result result = link({kCaller, kCallee});
  EXPECT_TRUE(result.succeeded);
  EXPECT_THAT(result.code.source, HasSubstr("store(local int *place)"));
}

TEST_F(Linker, NamesWhatNoUnitDefines) {
  const linker::Result result = link({kCaller});
  EXPECT_FALSE(result.succeeded);
  EXPECT_THAT(textOf(result.diagnostics), HasSubstr("'store"));
}

TEST_F(Linker, RefusesTwoDefinitions) { EXPECT_FALSE(link({kCaller, kCallee, kCallee}).succeeded); }

TEST_F(Linker, KeepsOneCopyOfAVariable) {
  const linker::Result result = link(
      {"extern __device__ int count; __global__ void add() { atomicAdd(&count, 1); }", "__device__ int count = 3;"});
  ASSERT_EQ(result.code.description.variables.size(), 1U);
  EXPECT_EQ(result.code.description.variables[0].initialBytes.at(0), 3);
}

TEST_F(Linker, LeavesOutAUnitThatStandsAlone) {
  link({kCaller, "__global__ void alone() {}", kCallee});
  EXPECT_THAT(linker::unitsToLink(units()), testing::ElementsAre(units()[0], units()[2]));
}

TEST_F(Linker, RefusesADamagedUnit) {
  link({kCallee});
  const std::string stored = linker::toText(*units()[0]);
  EXPECT_TRUE(llvm::errorToBool(linker::parseUnits(stored.substr(0, stored.size() / 2)).takeError()));
}

}  // namespace
}  // namespace cu2cl::test
