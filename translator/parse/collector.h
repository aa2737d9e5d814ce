// Takes what Clang's engine reports, and keeps it as our own diagnostics.
#pragma once

#include <clang/Frontend/TextDiagnosticPrinter.h>

#include "diagnostics/diagnostic.h"

namespace cu2cl::parse {

class Collector : public clang::DiagnosticConsumer {
 public:
  explicit Collector(clang::DiagnosticOptions* options) : printer_(stream_, options) {}

  void BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* preprocessor) override {
    printer_.BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { printer_.EndSourceFile(); }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& reported) override;

  diagnostics::Diagnostics collected;

 private:
  std::string rendered_;
  llvm::raw_string_ostream stream_{rendered_};
  clang::TextDiagnosticPrinter printer_;
};

}  // namespace cu2cl::parse
