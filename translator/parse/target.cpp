#include "parse/target.h"

#include <clang/Basic/Builtins.h>

namespace cu2cl::parse {
namespace {

using llvm::StringRef;

/// Copies the host's sizes and alignments, and passes it the questions that its headers raise.
class PtxTarget : public clang::TargetInfo {
 public:
  explicit PtxTarget(clang::TargetInfo& host) : TargetInfo(host), host_(&host) {
    NoAsmVariants = true;  // Braces and bars are PTX's own.
  }

  bool validateAsmConstraint(const char*& name, ConstraintInfo& info) const override {
    if (!StringRef("chrlqfdC").contains(*name)) return host_->validateAsmConstraint(name, info);
    info.setAllowsRegister();
    return true;
  }
  bool isValidGCCRegisterName(StringRef name) const override { return host_->isValidGCCRegisterName(name); }
  std::string_view getClobbers() const override { return host_->getClobbers(); }

  void getTargetDefines(const clang::LangOptions& language, clang::MacroBuilder& builder) const override {
    host_->getTargetDefines(language, builder);
  }
  llvm::ArrayRef<clang::Builtin::Info> getTargetBuiltins() const override { return host_->getTargetBuiltins(); }
  BuiltinVaListKind getBuiltinVaListKind() const override { return host_->getBuiltinVaListKind(); }
  CallingConvCheckResult checkCallingConvention(clang::CallingConv convention) const override {
    return host_->checkCallingConvention(convention);
  }
  bool initFeatureMap(llvm::StringMap<bool>& features, clang::DiagnosticsEngine& diagnostics, StringRef cpu,
                      const std::vector<std::string>& requested) const override {
    return host_->initFeatureMap(features, diagnostics, cpu, requested);
  }
  bool hasFeature(StringRef feature) const override { return host_->hasFeature(feature); }
  bool hasBitIntType() const override { return host_->hasBitIntType(); }
  bool isValidFeatureName(StringRef feature) const override { return host_->isValidFeatureName(feature); }
  bool supportsCpuInit() const override { return host_->supportsCpuInit(); }
  bool supportsCpuIs() const override { return host_->supportsCpuIs(); }
  bool supportsCpuSupports() const override { return host_->supportsCpuSupports(); }
  bool validateCpuIs(StringRef name) const override { return host_->validateCpuIs(name); }
  bool validateCpuSupports(StringRef name) const override { return host_->validateCpuSupports(name); }

 protected:
  llvm::ArrayRef<const char*> getGCCRegNames() const override { return {}; }
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }

 private:
  llvm::IntrusiveRefCntPtr<clang::TargetInfo> host_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<clang::TargetInfo> withPtxConstraints(clang::TargetInfo& host) {
  return llvm::makeIntrusiveRefCnt<PtxTarget>(host);
}

}  // namespace cu2cl::parse
