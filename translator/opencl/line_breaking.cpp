#include "opencl/line_breaking.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "opencl/accesses.h"

namespace cu2cl::opencl {
namespace {

using llvm::StringRef;

constexpr std::size_t kContinuation = 4;
/// A line that starts further right has too little room to be worth aligning.
constexpr std::size_t kLastAlignedColumn = 72;
/// The same, for the value of an assignment.
constexpr std::size_t kLastAssignedColumn = 44;

/// What may end a line, from what binds least. An opening bracket comes before all that is inside it.
constexpr std::array<StringRef, 14> kOperators = {
    "(",     ";",   ",",    "= += -= *= /= %= &= |= ^= <<= >>=", "? :", "||", "&&", "|", "^", "&", "== != < <= > >=",
    "<< >>", "+ -", "* / %"};
constexpr std::size_t kBracket = 0;
constexpr std::size_t kAssignment = 3;

std::optional<std::size_t> rankOf(StringRef word) {
  for (const auto [rank, words] : llvm::enumerate(kOperators)) {
    if (llvm::is_contained(llvm::split(words, ' '), word)) return rank;
  }
  return std::nullopt;
}

struct Break {
  std::size_t end = 0;    ///< Of the text that stays on the line.
  std::size_t depth = 0;  ///< In brackets.
  std::size_t rank = 0;
  std::size_t operandStart = 0;  ///< Where the innermost bracket's contents, or the assigned value, start.
  bool splitsString = false;

  std::pair<std::size_t, std::size_t> looseness() const { return {depth, rank}; }
  bool opens() const { return !splitsString && (rank == kBracket || rank == kAssignment); }
};

using Breaks = std::vector<Break>;

class BreakFinder {
 public:
  explicit BreakFinder(StringRef line) : line_(line), starts_{line.find_first_not_of(' ')} {}

  Breaks find() && {
    // The operands of assembly follow a colon.
    if (line_.substr(starts_.front()).starts_with(": ")) starts_.front() += 2;
    for (position_ = starts_.front(); position_ < line_.size(); ++position_) {
      const char c = line_[position_];
      if (c == kAccessMark) {
        ++position_;
      } else if (c == '"' || c == '\'') {
        passLiteral(c);
      } else if (StringRef("([{").contains(c)) {
        starts_.push_back(position_ + 1);
        if (!startsStatementHead()) add(position_ + 1, kBracket);
      } else if (StringRef(")]}").contains(c)) {
        if (starts_.size() > 1) starts_.pop_back();
      } else if (c == ' ') {
        noteSpace();
      }
    }
    return std::move(breaks_);
  }

 private:
  void add(std::size_t end, std::size_t rank, bool splitsString = false) {
    if (end < line_.size()) breaks_.push_back({end, starts_.size(), rank, starts_.back(), splitsString});
  }

  /// As that of `if (`.
  bool startsStatementHead() const {
    return position_ >= 2 && line_[position_ - 1] == ' ' && llvm::isAlpha(line_[position_ - 2]);
  }

  /// An infix operator stands between spaces, and a separator before one.
  void noteSpace() {
    const StringRef before = line_.take_front(position_);
    const StringRef word = StringRef(",;").contains(before.back()) ? before.take_back() : before.rsplit(' ').second;
    const std::optional<std::size_t> rank = rankOf(word);
    if (!rank || rank == kBracket) return;
    add(position_, *rank);
    if (rank == kAssignment && starts_.size() == 1) starts_.back() = position_ + 1;
  }

  void passLiteral(char quote) {
    starts_.push_back(position_);
    for (++position_; position_ < line_.size() && line_[position_] != quote; ++position_) {
      const bool isEscape = line_[position_] == '\\';
      if (quote == '"' && position_ > starts_.back() + 1) add(position_, rankInString(), true);
      if (isEscape) passEscape();
    }
    starts_.pop_back();
  }

  void passEscape() {
    constexpr std::size_t kOctalDigits = 3;
    position_ += llvm::isDigit(line_[position_ + 1]) ? kOctalDigits : 1;
  }

  std::size_t rankInString() const {
    constexpr std::array<StringRef, 5> kEndings = {"\\n", "; ", "}, ", " ", ""};
    const auto endsHere = [&](StringRef ending) { return line_.take_front(position_).ends_with(ending); };
    return llvm::find_if(kEndings, endsHere) - kEndings.begin();
  }

  StringRef line_;
  std::vector<std::size_t> starts_;
  std::size_t position_ = 0;
  Breaks breaks_;
};

/// Lays a part of the line out whole if it fits. If not, it fills rows with the operands of its loosest operators, and
/// lays each of those out in the same way.
class LineBreaker {
 public:
  explicit LineBreaker(StringRef line) : line_(line), margin_(line.find_first_not_of(' ')) {}

  std::string run() && {
    layOut(line_.size(), BreakFinder(line_).find());
    return std::move(text_);
  }

 private:
  /// Goes on from `done_` to `end`. The breaks are those between.
  void layOut(std::size_t end, llvm::ArrayRef<Break> breaks) {
    if (breaks.empty() || fits(column_, done_, end)) return copyUpTo(end);
    const auto loosest = std::ranges::min(breaks, {}, &Break::looseness).looseness();
    const Break* previous = nullptr;
    bool wasBroken = false;
    while (done_ < end) {
      const auto inner = breaks.take_until([&](const Break& place) { return place.looseness() == loosest; });
      const Break* next = inner.size() < breaks.size() ? inner.end() : nullptr;
      const std::size_t operandEnd = next != nullptr ? next->end : end;
      if (previous != nullptr && shouldBreak(*previous, operandEnd, wasBroken)) breakAt(*previous);
      const std::size_t rows = rows_;
      layOut(operandEnd, inner);
      wasBroken = rows_ != rows;
      breaks = breaks.drop_front(inner.size() + (next != nullptr ? 1 : 0));
      previous = next;
    }
  }

  /// What follows a bracket or an assignment stays beside it, unless a row of its own would hold it or is needed.
  bool shouldBreak(const Break& place, std::size_t operandEnd, bool wasBroken) const {
    if (fits(column_, done_, operandEnd)) return wasBroken && !place.opens();
    if (column_ > kLastAlignedColumn) return true;
    if (!place.opens()) {
      // A short factor stays beside a long one that must be broken in any case.
      constexpr std::size_t kShortOperand = 10;
      const std::size_t indent = indentAfter(place);
      return wasBroken || place.splitsString || column_ > indent + kShortOperand || fits(indent, done_ + 1, operandEnd);
    }
    return place.rank == kAssignment &&
           (column_ > kLastAssignedColumn || fits(indentAfter(place), done_ + 1, operandEnd));
  }

  /// It leaves room for the quote that a break in a string adds.
  bool fits(std::size_t column, std::size_t begin, std::size_t end) const {
    constexpr std::size_t kLongestMarkedRow = 16 * kLineWidth;
    const std::size_t quote = end < line_.size() && line_[end] != ' ' ? 1 : 0;
    return end - begin <= kLongestMarkedRow && column + widthOf(line_.slice(begin, end)) + quote <= kLineWidth;
  }

  std::size_t indentAfter(const Break& place) const {
    const auto anchor = std::prev(columns_.upper_bound(place.operandStart));
    const std::size_t aligned = anchor->second + widthOf(line_.slice(anchor->first, place.operandStart));
    if (place.opens() || place.operandStart == margin_)
      return std::min(std::max(anchor->second, margin_) + kContinuation,
                      std::max(margin_ + kContinuation, kLastAlignedColumn));
    return std::min(aligned, std::max(margin_ + kContinuation, kLastAlignedColumn));
  }

  void copyUpTo(std::size_t end) {
    const StringRef part = line_.slice(std::exchange(done_, end), end);
    text_ += part;
    column_ += widthOf(part);
  }

  void breakAt(const Break& place) {
    const std::string quote = place.splitsString ? "\"" : "";
    const std::size_t indent = indentAfter(place);
    text_ += quote + '\n' + std::string(indent, ' ') + quote;
    if (!place.splitsString && line_[done_] == ' ') ++done_;
    columns_[done_] = column_ = indent + quote.size();
    ++rows_;
  }

  StringRef line_;
  std::size_t margin_;
  std::string text_;
  std::size_t done_ = 0;
  std::size_t column_ = 0;
  std::size_t rows_ = 1;
  std::map<std::size_t, std::size_t> columns_ = {{0, 0}};  ///< Of the character that starts each row.
};

}  // namespace

std::size_t widthOf(StringRef line) { return line.size() - 2 * line.count(kAccessMark); }

std::string withLineBreaks(StringRef code) {
  // No break can help a line that is nested more deeply.
  constexpr std::size_t kDeepestMargin = 96;
  std::vector<std::string> lines;
  for (const StringRef line : llvm::split(code, '\n')) {
    const bool needsBreaks = widthOf(line) > kLineWidth && line.find_first_not_of(' ') <= kDeepestMargin;
    lines.push_back(needsBreaks ? LineBreaker(line).run() : line.str());
  }
  return llvm::join(lines, "\n");
}

}  // namespace cu2cl::opencl
