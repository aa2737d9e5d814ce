#include "ptx/forms.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include "ptx/scopes.h"
#include "ptx/special_registers.h"
#include "targets/names.h"

namespace cu2cl::ptx {
namespace {

using llvm::StringLiteral;
using llvm::StringRef;

struct Family {
  StringLiteral title;
  llvm::ArrayRef<Form> (*forms)();
};

constexpr Family kFamilies[] = {
    {"Integers and bits", integerForms},
    {"Floating point", realForms},
    {"Comparison and selection", comparisonForms},
    {"Moves and conversions", conversionForms},
    {"Video", videoForms},
    {"Memory", memoryForms},
    {"Asynchronous copies", copyForms},
    {"Control and barriers", controlForms},
    {"Warps", warpForms},
    {"Matrices", matrixForms},
    {"Fragments of matrices", fragmentForms},
    {"Textures", textureForms},
};

constexpr std::pair<StringLiteral, StringLiteral> kSets[] = {
    {"$bits", "b16|b32|b64"},
    {"$int", "u16|u32|u64|s16|s32|s64"},
    {"$word", "u32|u64|s32|s64"},
    {"$half", "f16|f16x2|bf16|bf16x2"},
    {"$data", "b8|b16|b32|b64|b128|u8|u16|u32|u64|s8|s16|s32|s64|f32|f64"},
    {"$round", "rn|rz|rm|rp"},
    {"$integral", "rni|rzi|rmi|rpi"},
    {"$compare", "eq|ne|lt|le|gt|ge|lo|ls|hi|hs|equ|neu|ltu|leu|gtu|geu|num|nan"},
    {"$shared", "shared|shared::cta|shared::cluster"},
    {"$scope", "cta|cluster|gpu|sys"},
    {"$atomic", "[relaxed|acquire|release|acq_rel] [$scope] [global|$shared] [L2::cache_hint]"},
    {"$l1", "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate"},
    {"$l2", "L2::evict_normal|L2::evict_unchanged|L2::evict_first|L2::evict_last"},
    {"$tile", "m16n16k16|m8n32k16|m32n8k16"},
    {"$prefetch", "L2::64B|L2::128B|L2::256B"},
};

/// The modifiers that older GPUs lack, whatever the instruction.
constexpr std::pair<unsigned, StringLiteral> kNewModifiers[] = {
    {60, "cta|gpu|sys"},
    {70, "weak|relaxed|acquire|release|acq_rel|mmio|b128|$l1"},
    {75, "L2::64B|L2::128B"},
    {80, "L2::256B|L2::cache_hint|$l2|bf16|bf16x2|tf32|NaN|relu"},
    {86, "xorsign"},
    {89, "e4m3|e5m2|e4m3x2|e5m2x2"},
    {90, "cluster|shared::cluster|bulk|s16x2|u16x2"},
    {100, "f32x2"},
};

// What else PTX has. An instruction that fits no form is malformed unless one of these explains why.
constexpr StringLiteral kNativeOpcodes =
    "alloca|brx|call|clusterlaunchcontrol|getctarank|istypep|mapa|multimem|pmevent|ret|setmaxnreg|"
    "stackrestore|stacksave|suld|suq|sured|sust|tcgen05|tensormap|tex|tld4|txq|wgmma|wmma";
constexpr StringLiteral kNativeModifiers =
    "async|b128|b4x16_p64|b6x16_p32|b8x16|block_scale|bulk|cluster|const|e2m1|e2m1x2|e2m1x4|e2m3|e2m3x2|e2m3x4|e3m2|"
    "e3m2x2|e3m2x4|e4m3x4|e5m2x4|m16n16|m16n8|m8n16|noftz|oob|param|proxy|rs|sp|tensormap|"
    "ue8m0x2|unified";
constexpr StringLiteral kNativePrefixes[] = {"kind::", "param::", "sp::", "sync_restrict::"};
constexpr std::pair<StringLiteral, StringLiteral> kNativeForms[] = {
    {"redux", "sync min|max [abs] [NaN] f32"},
    {"add|sub|fma", "[$round] [sat] f32 f16|bf16"},
    {"fma", "$round [relu] bf16|bf16x2"},
    {"addc|subc", "[cc] u16|s16"},
};

bool isAmong(StringRef word, StringRef words) { return llvm::is_contained(llvm::split(words, '|'), word); }

bool fits(const Instruction& instruction, StringRef modifiers) {
  std::vector<StringRef> left(instruction.modifiers.begin(), instruction.modifiers.end());
  const std::string groups = withoutSets(modifiers);
  for (const StringRef group : llvm::split(groups, ' ')) {
    const auto word = llvm::find_if(left, [&](StringRef word) { return isAmong(word, group.trim("[]")); });
    if (word == left.end()) {
      if (group.empty() || group.starts_with('[')) continue;
      return false;
    }
    if (findScalar(*word) != nullptr && std::any_of(left.begin(), word, findScalar)) return false;
    left.erase(word);
  }
  return left.empty();
}

bool mayBeNative(StringRef modifier) {
  return isAmong(modifier, kNativeModifiers) ||
         llvm::any_of(kNativePrefixes, [&](StringRef prefix) { return modifier.starts_with(prefix); });
}

/// As code in a table's cell.
std::string cell(StringRef text) { return text.empty() ? "" : "`" + llvm::join(llvm::split(text, '|'), "\\|") + "`"; }

std::string describe(const Family& family) {
  llvm::MapVector<StringRef, std::vector<std::string>> variants;
  for (const Form& form : family.forms()) {
    std::vector<std::string>& cells = variants[form.opcode];
    if (!llvm::is_contained(cells, cell(form.modifiers))) cells.push_back(cell(form.modifiers));
  }
  std::string text = "\n### " + family.title.str() + "\n\n| Instruction | Modifiers |\n|---|---|\n";
  for (const auto& [opcode, cells] : variants) text += "| " + cell(opcode) + " | " + llvm::join(cells, "<br>") + " |\n";
  return text;
}

}  // namespace

std::string withoutSets(StringRef modifiers) {
  const auto [before, rest] = modifiers.split('$');
  if (rest.empty()) return modifiers.str();
  const StringRef name = rest.take_while(llvm::isAlnum);
  const auto* set = llvm::find_if(kSets, [&](const auto& known) { return known.first.drop_front() == name; });
  return before.str() + withoutSets(set->second) + withoutSets(rest.drop_front(name.size()));
}

const std::vector<Form>& allForms() {
  static const std::vector<Form> all = [] {
    std::vector<Form> forms;
    for (const Family& family : kFamilies) llvm::append_range(forms, family.forms());
    return forms;
  }();
  return all;
}

const Form& formOf(const Instruction& instruction) {
  bool isKnown = false;
  for (const Form& form : allForms()) {
    if (!isAmong(instruction.opcode, form.opcode)) continue;
    if (fits(instruction, form.modifiers)) return form;
    isKnown = true;
  }
  const bool hasNativeForm = llvm::any_of(kNativeForms, [&](const auto& form) {
    return isAmong(instruction.opcode, form.first) && fits(instruction, form.second);
  });
  if (hasNativeForm || isAmong(instruction.opcode, kNativeOpcodes) ||
      (isKnown && llvm::any_of(instruction.modifiers, mayBeNative)))
    throw NotPortable("instruction '" + instruction.name() + "'");
  throw Malformed(isKnown ? "'" + instruction.opcode + "' does not take these modifiers"
                          : "there is no such instruction");
}

unsigned firstGpu(const Instruction& instruction, const Form& form) {
  unsigned first = form.since;
  if (instruction.opcode == "membar" || instruction.opcode == "bar") return first;  // Their scopes are old.
  for (const auto& [since, words] : kNewModifiers) {
    if (llvm::any_of(instruction.modifiers, [all = withoutSets(words)](StringRef word) { return isAmong(word, all); }))
      first = std::max(first, since);
  }
  return first;
}

std::string describeForms() {
  std::string text = "| Set | Modifiers |\n|---|---|\n";
  for (const auto& [name, words] : kSets) text += "| " + cell(name) + " | " + cell(words) + " |\n";
  for (const Family& family : kFamilies) text += describe(family);
  text += "\n### Special registers\n\n" + llvm::join(llvm::map_range(portableSpecialRegisters(), cell), ", ");
  text += "\n\n### Only on " + std::string(targets::kPtxDevices) + "\n\n";
  for (const auto& [opcode, modifiers] : kNativeForms)
    text += "`" + opcode.str() + "` with `" + modifiers.str() + "`, ";
  return text + llvm::join(llvm::map_range(llvm::split(kNativeOpcodes, '|'), cell), ", ") +
         ", and forms not listed above that have one of " +
         llvm::join(llvm::map_range(llvm::split(kNativeModifiers, '|'), cell), ", ") + ", " +
         llvm::join(llvm::map_range(kNativePrefixes, cell), ", ") + ".\n";
}

}  // namespace cu2cl::ptx
