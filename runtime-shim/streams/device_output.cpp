#include "streams/device_output.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "common/error.h"
#include "streams/printf_format.h"

namespace cu2cl::runtime {
namespace {

using Child = DeviceOutput::Child;

// These match device/output.cl.
enum class Status : std::uint32_t { Running, Assert, Trap, LaunchLost };
enum class RecordKind : std::uint16_t { Printf, Assert, Failure, FirstChild };

struct Header {
  std::uint32_t capacity;
  std::uint32_t used;
  Status status;
  std::uint32_t tickets;
  std::uint32_t busy;
  std::uint32_t hasSignal;
};

/// The records lie between the header and the address of the signal.
constexpr std::size_t kOverhead = sizeof(Header) + sizeof(Address);

struct Record {
  std::uint32_t size;
  RecordKind kind;
  std::uint16_t count;
};

constexpr const char* kAssertFormat = "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n";

/// Our records hold their format, so they need more room than CUDA's.
std::size_t capacityFor(std::size_t fifoSize) {
  return std::clamp<std::size_t>(fifoSize, 1 << 20, 1 << 28) / 8 * 8 * 4;
}

std::uint32_t& wordOf(const Allocation& signal) { return *static_cast<std::uint32_t*>(pointerTo(signal.address)); }

void printRecord(RecordKind kind, std::vector<std::uint64_t> arguments, std::string_view texts) {
  if (kind == RecordKind::Printf) {
    const std::string_view format = takeString(texts);
    const std::string text = formatPrintf(format, arguments, texts);
    std::fwrite(text.data(), 1, text.size(), stdout);
  } else if (kind == RecordKind::Failure) {
    report("a kernel failed: " + std::string(takeString(texts)));
  } else if (!arguments.empty()) {
    // Each %s takes an argument too, which is not looked at.
    arguments.insert(arguments.begin() + 1, 0);
    arguments.insert(arguments.begin(), 0);
    arguments.push_back(0);
    std::fputs(formatPrintf(kAssertFormat, arguments, texts).c_str(), stderr);
  }
}

/// A kernel that writes out of bounds may have damaged the records, so no size is trusted.
void printRecords(std::string_view records, std::vector<Child>& children) {
  Record record{};
  for (; records.size() >= sizeof record; records.remove_prefix(record.size)) {
    std::memcpy(&record, records.data(), sizeof record);
    const std::size_t textStart = sizeof record + record.count * sizeof(std::uint64_t);
    if (record.size < textStart || record.size > records.size()) return;
    std::vector<std::uint64_t> arguments(record.count);
    records.copy(reinterpret_cast<char*>(arguments.data()), textStart - sizeof record, sizeof record);
    std::string_view texts = records.substr(textStart, record.size - textStart);
    if (record.kind < RecordKind::FirstChild) {
      printRecord(record.kind, std::move(arguments), texts);
    } else {
      const auto kind =
          static_cast<Child::Kind>(static_cast<int>(record.kind) - static_cast<int>(RecordKind::FirstChild));
      children.push_back({kind, std::move(arguments), std::string(takeString(texts))});
    }
  }
}

}  // namespace

DeviceOutput::~DeviceOutput() {
  if (buffer_) memory_.free(*buffer_);
  if (signal_) memory_.free(*signal_);
}

Address DeviceOutput::buffer() {
  const std::lock_guard lock(mutex_);
  const std::size_t size = kOverhead + capacityFor(printfBytes_);
  if (!buffer_ || (buffer_->size < size && !pendingSince_)) allocate(size);
  return buffer_->address;
}

void DeviceOutput::allocate(std::size_t size) {
  if (!signal_ && memory_.source().hostAccess() == HostAccess::Direct)
    signal_ = memory_.allocate(Allocation::Kind::Pinned, sizeof(std::uint32_t));
  const auto old = std::exchange(buffer_, memory_.allocate(Allocation::Kind::Internal, size));
  if (old) memory_.free(*old);
  if (signal_) {
    Allocation trailer = *buffer_;
    trailer.address += size - sizeof(Address);
    memory_.writeNow(trailer, &signal_->address, sizeof(Address));
  }
  clear();
}

void DeviceOutput::noteLaunch(std::uint64_t submissions) {
  static std::atomic<std::uint64_t> launches = 0;
  lastWriter_.moveTo(submissions);
  if (!pendingSince_) pendingSince_ = ++launches;
}

void DeviceOutput::clear() {
  const Header header{.capacity = static_cast<std::uint32_t>(buffer_->size - kOverhead),
                      .hasSignal = signal_.has_value()};
  memory_.writeNow(*buffer_, &header, sizeof header);
  if (signal_) wordOf(*signal_) = 0;
}

cudaError_t DeviceOutput::print(std::uint64_t completedSubmissions) {
  const std::lock_guard lock(mutex_);
  if (!pendingSince_ || !lastWriter_.isReached(completedSubmissions)) return cudaSuccess;
  Header header{};
  if (!signal_ || wordOf(*signal_) != 0) memory_.readNow(&header, *buffer_, 0, sizeof header);
  if (header.used > 0) {
    std::string records(std::min<std::size_t>(header.used, buffer_->size - kOverhead), '\0');
    memory_.readNow(records.data(), *buffer_, sizeof header, records.size());
    printRecords(records, children_);
    std::fflush(stdout);
    if (header.used > header.capacity)
      report("some device output, or a launch by a kernel, was lost: raise cudaLimitPrintfFifoSize");
    clear();
  }
  pendingSince_ = 0;
  if (header.status == Status::Running) return cudaSuccess;
  if (header.status == Status::LaunchLost) return cudaErrorLaunchPendingCountExceeded;
  return header.status == Status::Assert ? cudaErrorAssert : cudaErrorLaunchFailure;
}

std::vector<Child> DeviceOutput::takeChildren() {
  const std::lock_guard lock(mutex_);
  return std::exchange(children_, {});
}

}  // namespace cu2cl::runtime
