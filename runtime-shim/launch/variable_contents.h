// What a module's small variables hold, as far as the host has seen all that it wrote to them.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "format/description.h"

namespace cu2cl::runtime {

/// It knows nothing of kernels' writes, so it is true only of constants.
class VariableContents {
 public:
  void startFrom(std::span<const format::Variable> variables);
  void noteWrite(std::size_t variable, std::size_t offset, std::string_view bytes);
  /// For good, since what may write it unseen may do so at any time.
  void forget(std::size_t variable);

  /// Null if they are not known.
  std::shared_ptr<const std::string> of(std::size_t variable) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::size_t, std::shared_ptr<const std::string>> known_;  ///< Null for one that is forgotten.
};

}  // namespace cu2cl::runtime
