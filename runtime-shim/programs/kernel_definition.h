// Edits one kernel in OpenCL C.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "programs/tokens.h"

namespace cu2cl::runtime {

/// The text must outlive it. Nothing that is added may have a line break, so that lines keep their numbers.
class KernelDefinition {
 public:
  /// Throws `std::runtime_error` if the text does not define the kernel.
  KernelDefinition(std::string_view text, const std::string& entry);

  /// A part of the text, from the start of the parameter's declaration to the end of its name; empty if there is none.
  std::string_view parameter(std::string_view name) const;

  std::vector<std::string_view> parameterNames() const;
  /// From `kernel` to the end of the parameters.
  std::string head() const { return {attributesStart_, head_.end()[-2].end()}; }

  struct Declaration {
    std::string_view name;
    const char* end;  ///< Past the semicolon.
  };
  /// The kernel's variables in local memory that are not arrays.
  std::vector<Declaration> sharedScalars() const;

  void addAttribute(const std::string& text) { insert(head_.front().begin(), text); }
  void addParameters(const std::string& text) { insert(head_.end()[-2].begin(), text); }
  void addStatements(const std::string& text) { insert(head_.back().end(), text); }
  /// Makes it an inline function of that name, with one more parameter in front.
  void turnIntoFunction(const std::string& name, const std::string& parameter);
  void insert(const char* place, const std::string& text) { changes_[place].added += text; }
  void replace(std::string_view part, const std::string& text);

  std::string editedText() const;

 private:
  struct Change {
    std::string added;
    std::size_t removed = 0;
  };

  std::string_view text_;
  const char* attributesStart_ = nullptr;
  std::vector<Token> head_;  ///< From `void` to the opening brace.
  std::vector<Token> body_;  ///< From there to the closing one.
  std::map<const char*, Change> changes_;
};

}  // namespace cu2cl::runtime
