#include "programs/device_code.h"

#include <stdexcept>

namespace cu2cl::runtime {
namespace {

format::Description parsed(std::string_view json) {
  std::string fault;
  std::optional<format::Description> description = format::fromJson(json, fault);
  if (!description) throw std::runtime_error(fault);
  return std::move(*description);
}

}  // namespace

DeviceCode::DeviceCode(format::Translation texts)
    : description_(parsed(texts.description)),
      plainText_(std::move(texts.source)),
      scheduledText_(std::move(texts.scheduledSource)),
      isAsWritten_(description_.fingerprint == format::fingerprintOf(plainText_, scheduledText_)) {}

const SourceIndex& DeviceCode::indexed(std::optional<SourceIndex>& index, std::string_view text) {
  const std::lock_guard lock(mutex_);
  return index ? *index : index.emplace(text);
}

}  // namespace cu2cl::runtime
