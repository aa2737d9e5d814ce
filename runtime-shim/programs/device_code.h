// OpenCL C with its description: all kernels of a port's source, or one that has been translated from an archive.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "format/archive.h"
#include "programs/source_index.h"

namespace cu2cl::runtime {

class DeviceCode {
 public:
  /// Throws `std::runtime_error` if the description is damaged.
  explicit DeviceCode(format::Translation texts);

  const format::Description& description() const { return description_; }
  const SourceIndex& plainIndex() { return indexed(plainIndex_, plainText_); }
  const SourceIndex& scheduledIndex() { return indexed(scheduledIndex_, scheduledText_); }

  std::string_view plainText() const { return plainText_; }
  /// Whether the OpenCL C is known to be as the translator wrote it.
  bool isAsWritten() const { return isAsWritten_; }

 private:
  const SourceIndex& indexed(std::optional<SourceIndex>& index, std::string_view text);

  const format::Description description_;
  const std::string plainText_;
  const std::string scheduledText_;
  const bool isAsWritten_;
  std::mutex mutex_;
  std::optional<SourceIndex> plainIndex_;
  std::optional<SourceIndex> scheduledIndex_;
};

struct KernelCode {
  std::shared_ptr<DeviceCode> code;
  std::size_t index = 0;

  const format::Kernel& described() const { return code->description().kernels[index]; }
};

}  // namespace cu2cl::runtime
