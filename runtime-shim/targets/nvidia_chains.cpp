#include "targets/nvidia_chains.h"

#include <algorithm>
#include <map>

#include "common/round_up.h"
#include "targets/nvidia_module.h"

namespace cu2cl::targets {
namespace {

using runtime::roundUp;
using Replacements = std::map<std::string, std::string, std::less<>>;

constexpr std::uint32_t kLargestAlignment = 16;
/// The driver sets the sum over all members aside, for each thread that the device can hold.
constexpr std::uint32_t kMostLocalBytes = 128;

static_assert(kChainTableBytes == 4032 && kChainStateBytes == 2304 && offsetof(Link, nearly) == 16 &&
                  offsetof(Link, block) == 20 && offsetof(Link, grid) == 40 && offsetof(LinkShape, reciprocals) == 12,
              "The PTX has these numbers");

constexpr double kOldestVersion = 6.3;
constexpr std::string_view kOldestHeading = ".version 6.3\n.target sm_70, texmode_independent\n.address_size 64";

/// The state is a count of the blocks that have ended, and then eight copies of it as of the last whole launch. Waiting
/// blocks read those, since hundreds that read one line would hold up the counting. Blocks start in the order of their
/// numbers, as CUB's scans also assume, so those that are waited for are running.
constexpr std::string_view kStart = R"(
.extern .shared .align 16 .b8 cu_chain_shared[];

.entry cu_chain(.param .u64 cu_state, .param .align 16 .b8 cu_table[4032], .param .u64 .ptr .shared .align 16 cu_room)
.maxntid 1024, 1, 1
{
  .shared .u32 cu_running;
  .reg .pred %cu_test;
  .reg .b64 %cu_state, %cu_link;
  .reg .b32 %cu_row, %cu_member, %cu_thread, %cu_threads, %cu_block, %cu_blocks, %cu_awaited, %cu_nearly, %cu_ended;

  mov.u32 %cu_thread, %tid.x;
  mov.u32 %cu_block, %ctaid.x;
  mov.u32 %cu_row, %ctaid.y;
  mov.u64 %cu_link, cu_table;
  mad.wide.u32 %cu_link, %cu_row, LINK_BYTES, %cu_link;
  ld.param.v4.u32 {%cu_member, %cu_threads, %cu_blocks, %cu_awaited}, [%cu_link];
  setp.ge.u32 %cu_test, %cu_thread, %cu_threads;
  setp.ge.or.u32 %cu_test, %cu_block, %cu_blocks, %cu_test;
  @%cu_test exit;

  // One warp waits, and dozes until its launch is next. Its last load empties the multiprocessor's cache.
  setp.ge.u32 %cu_test, %cu_thread, 32;
  @%cu_test bra cu_may_start;
  st.shared.u32 [cu_running], %cu_threads;
  ld.param.u64 %cu_state, [cu_state];
  and.b32 %cu_row, %cu_block, 7;
  mad.wide.u32 %cu_state, %cu_row, 256, %cu_state;
  ld.param.u32 %cu_nearly, [%cu_link+16];
cu_wait:
  ld.acquire.gpu.global.u32 %cu_ended, [%cu_state+256];
  sub.u32 %cu_row, %cu_ended, %cu_nearly;
  setp.lt.s32 %cu_test, %cu_row, 0;
  @%cu_test nanosleep.u32 800;
  sub.u32 %cu_row, %cu_ended, %cu_awaited;
  setp.lt.s32 %cu_test, %cu_row, 0;
  @%cu_test bra cu_wait;
cu_may_start:
  barrier.sync 0;
)";

/// Finds a thread's or a block's three indices from its rank.
constexpr std::string_view kIndices = R"(
  .reg .v4 .b32 %INDEX, %EXTENT;
  {
    .reg .b32 %twice, %reciprocal, %rows, %passed;
    ld.param.u32 %EXTENT.x, [%cu_link+SHAPE];
    ld.param.u32 %EXTENT.y, [%cu_link+SHAPE+4];
    ld.param.u32 %EXTENT.z, [%cu_link+SHAPE+8];
    ld.param.u32 %reciprocal, [%cu_link+SHAPE+12];
    shl.b32 %twice, RANK, 1;
    mul.hi.u32 %rows, %twice, %reciprocal;
    mul.lo.u32 %passed, %rows, %EXTENT.x;
    sub.u32 %INDEX.x, RANK, %passed;
    ld.param.u32 %reciprocal, [%cu_link+SHAPE+16];
    shl.b32 %twice, %rows, 1;
    mul.hi.u32 %INDEX.z, %twice, %reciprocal;
    mul.lo.u32 %passed, %INDEX.z, %EXTENT.y;
    sub.u32 %INDEX.y, %rows, %passed;
  }
)";

/// Threads that end may not wait at a barrier, since others may be at one of the kernel's. So they count themselves
/// out, and the last counts the block.
constexpr std::string_view kEnd = R"(
cu_end:
  {
    .reg .b32 %lanes, %lower, %change, %running;
    activemask.b32 %lanes;
    bar.warp.sync %lanes;
    mov.u32 %lower, %lanemask_lt;
    and.b32 %lower, %lower, %lanes;
    setp.ne.u32 %cu_test, %lower, 0;
    @%cu_test exit;
    popc.b32 %lanes, %lanes;
    neg.s32 %change, %lanes;
    atom.acq_rel.cta.shared.add.u32 %running, [cu_running], %change;
    setp.ne.u32 %cu_test, %running, %lanes;
    @%cu_test exit;

    ld.param.u64 %cu_state, [cu_state];
    atom.acq_rel.gpu.global.add.u32 %cu_ended, [%cu_state], 1;
    add.u32 %cu_ended, %cu_ended, 1;
    ld.param.v2.u32 {%cu_blocks, %cu_awaited}, [%cu_link+8];
    add.u32 %cu_awaited, %cu_awaited, %cu_blocks;
    setp.ne.u32 %cu_test, %cu_ended, %cu_awaited;
    @%cu_test exit;

    // Each block has fenced its own writes for the whole device, so these need no fence. They add, since the next
    // launch may overtake one.
    red.relaxed.gpu.global.add.u32 [%cu_state+256], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+512], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+768], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+1024], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+1280], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+1536], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+1792], %cu_blocks;
    red.relaxed.gpu.global.add.u32 [%cu_state+2048], %cu_blocks;
    exit;
  }
}
)";

constexpr std::string_view kOwnIndices[] = {"%tid", "%ntid", "%ctaid", "%nctaid"};

/// The starts of words that tell of the command as a whole, pass the ordinary cache by, or may outlast their thread.
constexpr std::string_view kForeign[] = {
    "%envreg",  "%gridid",   "%cluster", "%ncluster", "%dynamic_smem", "%total_smem", ".extern",         ".shared",
    "cp.async", "cp.reduce", "ldu.",     "tex.",      "tld4.",         "suld.",       "griddepcontrol.", "wgmma."};

/// `%tid.x` is `%tid` and `.x`.
std::string_view stemOf(std::string_view word) { return word.substr(0, word.find('.')); }

std::string replaced(std::string_view text, const Replacements& replacements) {
  std::string result;
  std::size_t done = 0;
  for (std::string_view word : wordsOfPtx(text)) {
    const std::size_t start = word.data() - text.data();
    if (word.starts_with('%')) word = stemOf(word);
    const auto found = replacements.find(word);
    if (found == replacements.end()) continue;
    result.append(text.substr(done, start - done)).append(found->second);
    done = start + word.size();
  }
  return result.append(text.substr(done));
}

bool isForeign(std::string_view word) {
  return std::ranges::any_of(kForeign, [&](std::string_view start) { return word.starts_with(start); });
}

/// Only the kernel's own body is given its indices and its end.
bool isForeignInFunction(std::string_view word) {
  return isForeign(word) || word == "exit" || std::ranges::count(kOwnIndices, stemOf(word)) > 0;
}

bool suitsChains(const PtxModule& module) {
  const std::vector<std::string_view> words = wordsOfPtx(module.body);
  const auto fits = [&](const PtxModule::Variable& variable) {
    return variable.alignment <= kLargestAlignment &&
           !(variable.isPointer && std::ranges::count(words, variable.name) > 0);
  };
  return module.localBytes <= kMostLocalBytes && std::ranges::none_of(words, isForeign) &&
         std::ranges::none_of(wordsOfPtx(module.others), isForeignInFunction) &&
         std::ranges::all_of(module.parameters, fits) && std::ranges::all_of(module.shared, fits);
}

/// The offset of each, and then their end.
std::vector<std::uint32_t> layOut(const std::vector<PtxModule::Variable>& variables, std::uint32_t start) {
  std::vector<std::uint32_t> offsets;
  for (const PtxModule::Variable& variable : variables) {
    offsets.push_back(roundUp(start, variable.alignment));
    start = offsets.back() + variable.size;
  }
  offsets.push_back(roundUp(start, kLargestAlignment));
  return offsets;
}

/// What one launch only reads, an earlier one may have written. And lanes that have returned still run, so a barrier
/// must count threads, not warps.
std::string opcodeInChain(std::string opcode) {
  const auto drop = [&](std::string_view part) {
    if (const std::size_t place = opcode.find(part); place != std::string::npos) opcode.erase(place, part.size());
  };
  if (opcode.starts_with("ld.")) drop(".nc");
  if (opcode.starts_with("bar.") && opcode != "bar.warp.sync") opcode.replace(0, 3, "barrier");
  if (opcode.starts_with("barrier.")) drop(".aligned");
  return opcode;
}

/// Members may have functions of one name, so each gets a suffix.
Replacements commonReplacements(const PtxModule& module, const std::string& suffix) {
  Replacements replacements;
  for (const std::string& name : module.names) replacements[name] = name + suffix;
  for (const std::string* text : {&module.others, &module.body}) {
    for (const std::string_view word : wordsOfPtx(*text)) {
      if (std::string opcode = opcodeInChain(std::string(word)); opcode != word)
        replacements.emplace(word, std::move(opcode));
    }
  }
  return replacements;
}

/// A register takes the name of each parameter and each shared variable, and holds its address.
std::string addressesOfVariables(const PtxModule& module) {
  std::string text = "  .reg .b64 %cu_shared;\n  mov.u64 %cu_shared, cu_chain_shared;\n";
  const auto define = [&](const std::string& name, const char* base, std::uint32_t offset) {
    text += "  .reg .b64 " + name + ";\n  add.u64 " + name + ", " + base + ", " + std::to_string(offset) + ";\n";
  };
  const std::vector<std::uint32_t> arguments = layOut(module.parameters, sizeof(Link));
  for (std::size_t i = 0; i < module.parameters.size(); ++i)
    define(module.parameters[i].name, "%cu_link", arguments[i]);
  const std::vector<std::uint32_t> shared = layOut(module.shared, 0);
  for (std::size_t i = 0; i < module.shared.size(); ++i) define(module.shared[i].name, "%cu_shared", shared[i]);
  define("cu_dynamic_shared", "%cu_shared", shared.back());
  return text;
}

std::string indicesFrom(const std::string& rank, const std::string& index, std::size_t shape) {
  return replaced(
      kIndices,
      {{"RANK", rank}, {"%INDEX", "%cu_" + index}, {"%EXTENT", "%cu_n" + index}, {"SHAPE", std::to_string(shape)}});
}

std::string branchOf(const PtxModule& module, Replacements replacements) {
  for (const std::string_view index : kOwnIndices)
    replacements[std::string(index)] = "%cu_" + std::string(index.substr(1));
  for (const char* end : {"ret", "ret.uni", "exit"}) replacements[end] = "bra cu_end";
  return "{\n" + addressesOfVariables(module) + indicesFrom("%cu_thread", "tid", offsetof(Link, block)) +
         indicesFrom("%cu_block", "ctaid", offsetof(Link, grid)) + replaced(module.body, replacements) +
         "  bra cu_end;\n}\n";
}

}  // namespace

std::optional<ChainMember> chainMemberOfPtx(std::string_view ptx) {
  ptx = ptx.substr(0, ptx.find('\0'));
  const std::optional<PtxModule> module = PtxModule::parse(ptx);
  if (!module || !suitsChains(*module)) return std::nullopt;
  const std::vector<std::uint32_t> offsets = layOut(module->parameters, sizeof(Link));
  ChainMember member{
      .binary = std::string(ptx), .linkBytes = offsets.back(), .staticSharedBytes = layOut(module->shared, 0).back()};
  for (std::size_t i = 0; i < module->parameters.size(); ++i)
    member.arguments.push_back({offsets[i], module->parameters[i].isPointer ? 0 : module->parameters[i].size});
  return member;
}

std::string chainOfPtx(std::span<const ChainMember> members, std::uint32_t linkBytes) {
  std::pair<double, std::string> newestHeading = {kOldestVersion, std::string(kOldestHeading)};
  std::string others;
  std::string labels;
  std::string branches;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const PtxModule module = PtxModule::parse(members[i].binary).value();
    const std::string label = "cu_member_" + std::to_string(i);
    const Replacements replacements = commonReplacements(module, '$' + label);
    newestHeading = std::max(newestHeading, {module.version, module.heading});
    others += replaced(module.others, replacements);
    labels += (i == 0 ? " " : ", ") + label;
    branches += label + ":\n" + branchOf(module, replacements);
  }
  return newestHeading.second + others + replaced(kStart, {{"LINK_BYTES", std::to_string(linkBytes)}}) +
         "cu_members: .branchtargets" + labels + ";\n  brx.idx.uni %cu_member, cu_members;\n" + branches +
         std::string(kEnd);
}

}  // namespace cu2cl::targets
