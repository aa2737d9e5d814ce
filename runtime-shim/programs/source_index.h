// Cuts OpenCL C down to what one kernel reaches, so that it builds quickly and other kernels' needs cannot stop it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "programs/tokens.h"

namespace cu2cl::runtime {

/// The top-level declarations of one text, which must outlive the index.
class SourceIndex {
 public:
  explicit SourceIndex(std::string_view source);

  /// Each text, with what the kernel `entry` does not reach by identifier left blank. Every line keeps its number, and
  /// every preprocessor line stays, except a pragma inside what is left out.
  static std::vector<std::string> slice(std::span<const SourceIndex* const> sources, std::string_view entry);

 private:
  struct Declaration {
    std::string_view text;
    std::vector<std::string_view> references;
    bool isKernel = false;
  };

  void addDirective(std::string_view text);
  /// Adds the declaration that starts `tokens`, and returns its length.
  std::size_t addDeclaration(std::span<const Token> tokens);
  /// Marks the declarations of `name`, and appends the names that they use to `references`.
  void reach(std::string_view name, bool isEntry, std::vector<bool>& reached,
             std::vector<std::string_view>& references) const;
  std::string keep(const std::vector<bool>& reached) const;

  std::string_view source_;
  std::vector<std::string_view> directives_;
  std::vector<Declaration> declarations_;
  /// One whose names are not understood is listed under the empty name, which every kernel reaches.
  std::unordered_multimap<std::string_view, std::size_t> declarationsByName_;
  std::unordered_multimap<std::string_view, std::string_view> referencesByMacro_;
};

}  // namespace cu2cl::runtime
