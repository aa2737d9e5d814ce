#include "targets/nvidia_constants.h"

#include <algorithm>
#include <optional>
#include <set>

#include "common/round_up.h"
#include "targets/nvidia_ptx.h"

namespace cu2cl::targets {
namespace {

constexpr std::size_t kBankBytes = std::size_t{64} << 10;
constexpr std::size_t kAlignment = 16;

/// The words of a line of PTX, which has one instruction unless it comes from an `asm` statement.
struct Line {
  std::string_view opcode;
  std::vector<std::string_view> operands;
  bool isSingle = true;
};

using Registers = std::set<std::string_view>;

struct Edit {
  std::size_t removed;
  std::string added;
};
using Edits = std::map<const char*, Edit>;

std::vector<Line> linesOf(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\r,;[]{}()+|";
  std::vector<Line> lines;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view rest = text.substr(start, end - start);
    Line& line = lines.emplace_back(Line{.isSingle = std::ranges::count(rest, ';') == 1});
    for (std::size_t at = 0; (at = rest.find_first_not_of(kSeparators, at)) != std::string_view::npos;) {
      const std::string_view word = rest.substr(at, rest.find_first_of(kSeparators, at) - at);
      at += word.size();
      if (line.opcode.empty() && word.starts_with('@')) continue;
      if (line.opcode.empty())
        line.opcode = word;
      else
        line.operands.push_back(word);
    }
  }
  return lines;
}

std::ptrdiff_t countIn(const Line& line, const Registers& registers) {
  return std::ranges::count_if(line.operands, [&](std::string_view word) { return registers.contains(word); });
}

/// Whether it sets its first operand to one of the addresses, or to that plus a number.
bool derivesAddress(const Line& line, const Registers& addresses) {
  const auto has = [&](std::size_t i) { return i < line.operands.size() && addresses.contains(line.operands[i]); };
  if (line.opcode == "mov.u64" || line.opcode == "ld.param.u64") return has(1);
  if (line.opcode == "add.s64") return has(1) != has(2);
  if (line.opcode == "sub.s64") return has(1) && !has(2);
  if (line.opcode == "mad.lo.s64" || line.opcode.starts_with("mad.wide.")) return has(3) && !has(1) && !has(2);
  return false;
}

Registers addressesFrom(std::string_view parameter, const std::vector<Line>& body) {
  Registers addresses = {parameter};
  for (std::size_t count = 0; count != addresses.size();) {
    count = addresses.size();
    for (const Line& line : body) {
      if (derivesAddress(line, addresses)) addresses.insert(line.operands.front());
    }
  }
  return addresses;
}

/// The type of what a plain load reads, such as `.v4.f32`; empty for any other instruction.
std::string_view typeLoadedBy(const Line& line) {
  for (const std::string_view start : {"ld.global.nc.", "ld.global."}) {
    if (!line.opcode.starts_with(start)) continue;
    const std::string_view type = line.opcode.substr(start.size() - 1);
    return std::string_view("bfsuv").find(type[1]) != std::string_view::npos ? type : "";
  }
  return {};
}

bool loadsThrough(const Line& line, const Registers& addresses) {
  const auto isRegister = [](std::string_view word) { return word.starts_with('%'); };
  const auto address = std::find_if(line.operands.rbegin(), line.operands.rend(), isRegister);
  return !typeLoadedBy(line).empty() && countIn(line, addresses) == 1 && addresses.contains(*address);
}

/// Nothing if an address goes where this cannot follow.
std::optional<Edits> editsFor(std::string_view parameter, const std::string& table, const std::vector<Line>& body) {
  const Registers addresses = addressesFrom(parameter, body);
  Edits edits;
  for (const Line& line : body) {
    if (countIn(line, addresses) == 0) continue;
    if (!line.isSingle) return std::nullopt;
    const char* start = line.opcode.data();
    if (loadsThrough(line, addresses)) {
      edits[start] = {line.opcode.size(), "ld.const" + std::string(typeLoadedBy(line))};
    } else if (line.opcode == "ld.param.u64" && line.operands.size() == 2 && line.operands[1] == parameter) {
      const char* end = line.operands[1].data() + parameter.size() + 1;
      edits[start] = {static_cast<std::size_t>(end - start), "mov.u64 " + std::string(line.operands[0]) + ", " + table};
    } else if (!derivesAddress(line, addresses) &&
               !(line.opcode.starts_with("setp.") && countIn(line, addresses) == 2)) {
      return std::nullopt;
    }
  }
  return edits;
}

std::string definitionOf(const std::string& table, const std::string& bytes) {
  std::string text =
      ".const .align " + std::to_string(kAlignment) + " .b8 " + table + '[' + std::to_string(bytes.size()) + "] = {";
  for (const unsigned char byte : bytes) text += std::to_string(byte) + ',';
  text.back() = '}';
  return text + ";\n";
}

/// Returns whether it could.
bool moveParameter(std::string& ptx, std::size_t index, const std::string& bytes) {
  const std::string_view head = headOfOnlyEntry(ptx);
  if (head.empty()) return false;
  const std::size_t entry = head.data() - ptx.data();
  const std::size_t name = ptx.find(' ', entry) + 1;
  const std::string parameter = ptx.substr(name, ptx.find('(', name) - name) + "_param_" + std::to_string(index);
  const std::string table = "cu_constant_" + std::to_string(index);
  // A function that follows numbers its registers afresh.
  const std::size_t body = entry + head.size();
  const std::size_t end = std::min(ptx.find(".func", body), ptx.size());
  const auto edits = editsFor(parameter, table, linesOf(std::string_view(ptx).substr(body, end - body)));
  if (!edits || edits->empty()) return false;

  const std::size_t heading = ptx.rfind('\n', entry) + 1;
  std::string edited = ptx.substr(0, heading) + definitionOf(table, bytes);
  std::size_t done = heading;
  for (const auto& [place, edit] : *edits) {
    const std::size_t at = place - ptx.data();
    edited.append(ptx, done, at - done).append(edit.added);
    done = at + edit.removed;
  }
  ptx = edited.append(ptx, done);
  return true;
}

}  // namespace

std::string moveToConstantBank(std::string ptx, const Constants& constants) {
  std::size_t room = kBankBytes;
  for (const auto& [index, bytes] : constants) {
    const std::size_t size = runtime::roundUp(bytes->size(), kAlignment);
    if (size <= room && moveParameter(ptx, index, *bytes)) room -= size;
  }
  return ptx;
}

}  // namespace cu2cl::targets
