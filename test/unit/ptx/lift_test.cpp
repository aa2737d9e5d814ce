#include "ptx/lift.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

#include "fixture.h"
#include "ir/walk.h"
#include "opencl/naming.h"
#include "pipeline/description.h"
#include "pipeline/pass_list.h"
#include "ptx/forms.h"

namespace cu2cl::test {
namespace {

using testing::IsEmpty;
using testing::ThrowsMessage;

/// %0 is an int result, and %1 to %4 are an int, a float, a pointer and the constant 4.
std::string assembly(const std::string& text) {
  return R"((asm ")" + text + R"(" (("=r" i) ("r" j) ("f" f) ("l" (cast u64 p)) ("n" 4))))";
}

class PtxLifter : public testing::Test {
 protected:
  /// Runs all passes too, and returns the OpenCL C.
  std::string translate(const std::string& text) {
    warnings_.clear();
    ir::Module module;
    read(text, module);
    ptx::Lifter lifter(
        module, [&](ir::Location, const std::string& message) { warnings_.push_back(message); },
        [](llvm::StringRef) { return nullptr; });
    for (ir::Function* function : ir::functionsOf(module)) lifter.lift(*function);
    for (const pipeline::Pass& pass : pipeline::passList()) {
      pass.run(module);
      EXPECT_EQ(firstViolation(module, pass.knowsSpaces), "") << pass.name.str() << text;
    }
    opencl::chooseNames(module);
    pipeline::describe(*module.kernels[0], kernel_ = {});
    return opencl::print(module).plain.text;
  }

  std::string lift(const std::string& ptx) { return translate(kernelWith(assembly(ptx))); }

  bool needsNvidia() const { return llvm::is_contained(kernel_.features, format::Feature::InlinePtx); }

  std::vector<std::string> warnings_;
  format::Kernel kernel_;
};

TEST_F(PtxLifter, PrintsBothFormsAndNeedsNoParticularDevice) {
  EXPECT_THAT(translate(kernelWith(R"((asm "bfe.u32 %0, %0, %1, 8;" (("+r" u) ("n" 4))))")), HasSubstr(R"(
#if CU2CL_HAS_PTX(30)
    __asm__("bfe.u32 %0, %0, %1, 8;"
            : "+r"(u)
            : "n"(4));
#else
    u = cu_ptx_bfe(u, 4u, 8u);
#endif
)"));
  EXPECT_FALSE(needsNvidia());
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(PtxLifter, AsksForTheGpuThatHasAllOfAStatement) {
  EXPECT_THAT(lift("dp4a.u32.u32 %0, %1, %1, 0; ld.global.L2::256B.u32 %0, [%3];"), HasSubstr("#if CU2CL_HAS_PTX(80)"));
}

TEST_F(PtxLifter, RunsStatementsThatShareStateInOneForm) {
  for (const auto& [first, second] : {std::pair("add.cc.u32 %0, %1, 1;", "addc.u32 %0, %1, 0; nanosleep.u32 1;"),
                                      std::pair(".reg .u32 t;", "bmsk.wrap.b32 t, 1, 2;")}) {
    EXPECT_THAT(translate(kernelWith(assembly(first) + assembly(second))),
                testing::AllOf(HasSubstr("CU2CL_HAS_PTX(70)"), Not(HasSubstr("CU2CL_HAS_PTX(30)"))));
  }
}

TEST_F(PtxLifter, HandsTheCarryFlagAndSharedMemoryToHelpers) {
  const std::string text = translate(R"(
    (variable (@tile (array i32 8) shared))
    (function step void ((u u32)) (asm "addc.u32 %0, %0, 1; st.shared.u32 [%0], %0;" (("+r" u))))
    (kernel k void () (set ([] @tile 0) 1) (call step 1:u32)))");
  EXPECT_THAT(text, HasSubstr("void step_(uint u, cu_aliasing_uint *carry, local uchar *shared_memory)"));
  EXPECT_THAT(text, HasSubstr("step_(1u, &carry, (local uchar *)tile);"));
  EXPECT_EQ(kernel_.staticSharedBytes, 32U);
}

TEST_F(PtxLifter, GivesTheHardwareItsOwnGenericAddresses) {
  EXPECT_THAT(lift("ld.u32 %0, [%3];"), HasSubstr(R"("l"(cu_ptx_generic(p)))"));
  EXPECT_THAT(lift("ld.global.u32 %0, [%3];"), Not(HasSubstr("cu_ptx_generic")));
  EXPECT_THAT(lift("{ .reg .u64 a; ld.u64 a, [%3]; ld.u32 %0, [a]; }"), Not(HasSubstr("__asm__")));
}

TEST_F(PtxLifter, LetsAVolatileStatementPoll) {
  translate(kernelWith(R"((while (== i 0) (asm "ld.u32 %0, [%1];" (("=r" i) ("l" (cast u64 p))) volatile)))"));
  EXPECT_FALSE(kernel_.scheduledEntry.empty());
}

TEST_F(PtxLifter, MakesWarpInstructionsWaits) {
  lift("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;");
  EXPECT_FALSE(kernel_.scheduledEntry.empty());
}

TEST_F(PtxLifter, WarnsOfWhatHasNoPortableForm) {
  for (const char* text :
       {"wgmma.fence.sync.aligned;", "mov.u32 %0, %%envreg3;", "{ .shared .u32 x; ld.shared.u32 %0, [x]; }",
        "mma.sp.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32 %0;"}) {
    EXPECT_THAT(lift(text), Not(HasSubstr("#if")));
    EXPECT_THAT(warnings_, ElementsAre(HasSubstr("has no portable form")));
    EXPECT_TRUE(needsNvidia());
  }
}

TEST_F(PtxLifter, RefusesMalformedStatements) {
  const std::pair<std::string, const char*> cases[] = {{"frob.u32 %0;", "no such instruction"},
                                                       {"add.u33 %0, %1, %1;", "does not take these modifiers"},
                                                       {"add.u32 %0, %1;", "takes 3 operands, not 2"},
                                                       {"add.u32 %0, %1, %3;", "'%3' is 64 bits, and must be 32"},
                                                       {"add.u32 %0, %1, %9;", "no operand '%9'"},
                                                       {"add.u32 1, %1, %1;", "expected a register"},
                                                       {"{ .reg .u32 t<2>; mov.u32 t2, 0; }", "'t2' is not declared"},
                                                       {"{ .reg .u32 t; } mov.u32 t, 0;", "'t' is not declared"},
                                                       {"{ .reg .u32 t, t; }", "declared twice"},
                                                       {"@%1 trap;", "must be a predicate"},
                                                       {"bra END;", "no label 'END'"},
                                                       {"A: A: trap;", "placed twice"},
                                                       {"{ trap;", "'{' has no '}'"},
                                                       {"trap; }", "'}' has no '{'"},
                                                       {std::string(ptx::kDeepestNesting + 1, '{'), "nested more than"},
                                                       {"ld.v4.u32 {%0, %0}, [%3];", "must have 4 elements"},
                                                       {"ld.u32 %0, %3;", "expected an address"},
                                                       {"mov.u32 %0, %%tid;", "needs one of .x"},
                                                       {"cp.async.cg.shared.global [%1], [%3], %4;", "number of bytes"},
                                                       {"wgmma.fence.sync.aligned; add.u32 %0;", "takes 3 operands"}};
  for (const auto& entry : cases)
    EXPECT_THAT([&] { lift(entry.first); }, ThrowsMessage<ptx::Error>(HasSubstr(entry.second))) << entry.first;
}

/// Random words of each form, with random operands: most are refused, and the rest must give valid IR.
TEST_F(PtxLifter, LiftsOrRefusesRandomInstructions) {
  const std::vector<std::string> operands = {"%0",   "%1",     "%1",   "%2",      "%3",    "%4",    "p",       "!p",
                                             "h",    "w",      "d",    "d",       "_",     "v",     "-1",      "0.5",
                                             "[%1]", "[%3+4]", "%0|p", "{%0,%0}", "{h,h}", "%1.b1", "%%laneid"};
  std::mt19937 random(1);
  auto pick = [&](llvm::StringRef words) {
    const auto choices = llvm::to_vector(llvm::split(words, '|'));
    return choices[random() % choices.size()].str();
  };
  unsigned lifted = 0;
  for (const ptx::Form& form : ptx::allForms()) {
    const std::string groups = ptx::withoutSets(form.modifiers);
    for (int attempt = 0; attempt < 12; ++attempt) {
      std::string text = pick(form.opcode);
      for (const llvm::StringRef group : llvm::split(groups, ' ')) {
        if (!group.empty() && (!group.starts_with('[') || random() % 3 == 0)) text += "." + pick(group.trim("[]"));
      }
      const std::size_t count =
          form.operands.split('?').first.size() + (form.operands.contains('?') ? random() % 2 : 0);
      for (std::size_t i = 0; i < count; ++i)
        text += (i == 0 ? " " : ", ") + operands[random() % (random() % 4 == 0 ? operands.size() : 3)];
      try {
        lift("{ .reg .pred p; .reg .b16 h; .reg .b128 w; .reg .f64 d; .reg .v2 .b32 v; " + text + "; }");
        ++lifted;
      } catch (const ptx::Error& fault) {
        EXPECT_THAT(fault.what(), Not(HasSubstr("modifiers")));
      }
    }
  }
  EXPECT_GT(lifted, 200U);
}

}  // namespace
}  // namespace cu2cl::test
