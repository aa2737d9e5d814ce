#include "pipeline/program.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include "ir/crash_note.h"
#include "ir/text.h"
#include "ir/validate.h"
#include "ir/walk.h"
#include "opencl/naming.h"
#include "passes/passes.h"
#include "pipeline/archive_writer.h"
#include "pipeline/description.h"
#include "pipeline/pass_list.h"

namespace cu2cl::pipeline {
namespace {

/// A fault of ours costs the kernels that it touches, and never gives wrong code.
void validate(Program& program, llvm::StringRef stage, bool knowsSpaces, FaultHandler onFault) {
  for (const ir::Function* function : ir::functionsOf(program.code)) {
    const std::optional<ir::Violation> violation = ir::validate(*function, knowsSpaces);
    if (!violation) continue;
    const std::string cause =
        "internal error after '" + stage.str() + "' in '" + function->name + "': " + violation->message;
    for (ir::Function* kernel : std::vector(program.code.kernels)) {
      if (llvm::is_contained(kernel->twins(), function) || llvm::is_contained(ir::reachableFrom({kernel}), function))
        program.reject(kernel, onFault(violation->location, cause));
    }
  }
}

void run(const Pass& pass, Program& program, FaultHandler onFault) {
  for (;;) {
    try {
      return pass.run(program.code);
    } catch (const passes::TooLarge& fault) {
      program.reject(fault.kernel, onFault(fault.location, fault.what()));
    }
  }
}

void forbidContraction(OpenClCode& code) {
  code.source.insert(0, "#pragma OPENCL FP_CONTRACT OFF\n");
  for (format::LineOrigin& origin : code.description.lines) ++origin.line;
}

}  // namespace

void Program::reject(const ir::Function* kernel, const std::string& error) {
  std::erase(code.kernels, kernel);
  for (auto [entry, described] : llvm::zip_equal(entries, description.kernels)) {
    if (entry != kernel) continue;
    entry = nullptr;
    described.entry.clear();
    described.error = error;
  }
}

OpenClCode generateCode(Program& program, const Request& request, FaultHandler onFault) {
  const auto check = [&](llvm::StringRef stage, bool knowsSpaces) {
    if (stage == request.dumpAfter) llvm::errs() << ir::toText(program.code);
    validate(program, stage, knowsSpaces, onFault);
  };
  const bool isLowered = program.description.isLowered;
  check("frontend", isLowered);
  std::string archive = request.archive || request.carriesArchive ? writeArchive(program) : "";
  if (request.carriesArchive) program.description.archive.assign(archive.begin(), archive.end());
  if (!request.archive) archive.clear();
  if (!request.source && request.dumpAfter.empty())
    return {.description = program.description, .archive = std::move(archive)};

  program.code.contracts = program.contract;
  program.code.audience = request.audience;
  program.code.isForDebugger = program.description.isForDebugger;
  llvm::DenseMap<const ir::Function*, std::vector<format::Parameter>> ownParameters;
  for (const ir::Function* kernel : program.code.kernels) ownParameters[kernel] = describeOwnParameters(*kernel);
  for (const Pass& pass : isLowered ? passesAfterLowering() : passList()) {
    const ir::CrashNote note(program.code, pass.name);
    run(pass, program, onFault);
    check(pass.name, pass.knowsSpaces);
  }
  const ir::CrashNote note(program.code, "print");
  opencl::chooseNames(program.code);
  opencl::Sources sources = opencl::print(program.code, opencl::accessesOf(program.code));

  format::Description& description = program.description;
  description.files = program.code.files;
  description.lines = describeLines(sources.plain);
  description.scheduledLines = describeLines(sources.scheduled);
  for (auto [entry, described] : llvm::zip_equal(program.entries, description.kernels)) {
    if (entry == nullptr) continue;
    describe(*entry, described);
    describeLanes(*entry, description.files, described);
    describeChecks(*entry, description.files, described);
    if (isLowered || request.audience == ir::Audience::Maintainer) described.signature = signatureOf(*entry);
    for (auto [parameter, own] : llvm::zip(described.parameters, ownParameters[entry]))
      parameter.alignment = own.alignment;
  }
  OpenClCode code{std::move(sources.plain.text), std::move(sources.scheduled.text), std::move(description),
                  std::move(archive)};
  if (!program.contract) forbidContraction(code);
  code.description.accesses = opencl::takeAccessMarks(code.source);
  code.description.scheduledAccesses = opencl::takeAccessMarks(code.scheduledSource);
  code.description.fingerprint = format::fingerprintOf(code.source, code.scheduledSource);
  return code;
}

}  // namespace cu2cl::pipeline
