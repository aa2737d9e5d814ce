#include "tools/common/translation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/thread.h>

#include "tools/common/cccl.h"
#include "tools/common/embedding.h"
#include "tools/common/host_compiler.h"
#include "tools/common/included_files.h"
#include "tools/common/installation.h"
#include "tools/common/language_options.h"
#include "tools/common/messages.h"
#include "tools/common/missing_library.h"

namespace cu2cl::tools {
namespace {

using diagnostics::Diagnostic;

struct SideResult {
  bool parsed = false;
  parse::Outcome outcome;
  Arguments dependencies;
};

template <class Use>
llvm::thread startSide(const NvccCommand& command, const parse::Options& options, parse::Side side, SideResult& result,
                       Use use) {
  return llvm::thread(kStackBytes, [&, side, use] {
    const auto record = [&](parse::Source& source) {
      result.parsed = true;
      if (command.dependencies.wanted) result.dependencies = includedFiles(source, command.dependencies.systemHeaders);
      if (command.goal != Goal::Dependencies) use(source);
    };
    llvm::CrashRecoveryContext guard;
    guard.DumpStackAndCleanupOnFailure = true;
    if (guard.RunSafely([&] { result.outcome = parse::parseSource(options, side, record); })) return;
    const std::string name = side == parse::Side::Host ? "host" : "device";
    result.outcome.diagnostics.push_back(
        {.location = options.file,
         .message = "cu2cl crashed on this source's " + name + " side; please report it, with the source"});
  });
}

std::size_t errorCount(const Translation& translation) {
  return llvm::count_if(translation.diagnostics, std::mem_fn(&Diagnostic::isError));
}

struct Attempt {
  bool usesThrust1 = false;
  bool trustsHostCompiler = false;
};

Translation translateWith(const NvccCommand& command, const std::string& file, host::HostOptions hostOptions,
                          const std::string& unit, Attempt attempt) {
  const bool usesThrust1 = attempt.usesThrust1;
  parse::Options options = parseOptions(command, file);
  options.trustsHostCompiler = attempt.trustsHostCompiler;
  options.unit = unit;
  options.warnsOfPortability = !llvm::is_contained(command.hostOptions, "-w");
  options.hostMacros = hostCompilerMacros(command);
  if (command.reportsAllErrors) options.arguments.emplace_back("-ferror-limit=0");
  if (usesThrust1) append(options.arguments, {"-isystem", Installation::locate().thrust1()});
  append(options.arguments, {"-isystem", Installation::locate().cccl()});
  append(options.arguments, hostCompilerHeaders(command));
  const frontend::DeviceOptions deviceOptions{.keepGoing = command.keepGoing,
                                              .fastMath = command.fastMath,
                                              .flushesDenormals = command.flushDenormals,
                                              .isForDebugger = command.debugsDeviceCode,
                                              .contract = command.contract,
                                              .request = requestOf(command),
                                              .isModule = command.goal == Goal::Module};
  Translation translation{.usesThrust1 = usesThrust1};
  host::Interface deviceInterface;
  SideResult deviceSide;
  SideResult hostSide;
  llvm::thread deviceThread = startSide(command, options, parse::Side::Device, deviceSide, [&](parse::Source& source) {
    if (!deviceOptions.isModule) deviceInterface = host::describeInterface(source);
    translation.device = frontend::translateDeviceCode(source, deviceOptions);
  });
  hostOptions.isForDebugger = command.debugsDeviceCode;
  hostOptions.hidesDeviceEntities = command.hidesDeviceEntities;
  hostOptions.hasStaticTemplateStubs = command.hasStaticTemplateStubs;
  const auto rewrite = [&](parse::Source& source) { translation.host = host::rewriteHostCode(source, hostOptions); };
  if (deviceOptions.isModule) {
    hostSide = {.parsed = true, .outcome = {.succeeded = true}};
  } else {
    startSide(command, options, parse::Side::Host, hostSide, rewrite).join();
  }
  deviceThread.join();

  translation.parsed = deviceSide.parsed && hostSide.parsed;
  translation.succeeded = deviceSide.outcome.succeeded && hostSide.outcome.succeeded;
  translation.failedInHostCode = !translation.parsed;
  diagnostics::Diagnostics& diagnostics = translation.diagnostics;
  for (const SideResult* side : {&deviceSide, &hostSide}) {
    translation.failedInHostCode &= side->parsed || side->outcome.failedInHostCode;
    llvm::append_range(diagnostics, notIn(diagnostics, side->outcome.diagnostics));
    translation.mayBeForThrust1 |= !side->parsed && mayBeForThrust1(side->outcome.filesRead, side->outcome.diagnostics);
  }
  noteMissingLibraries(diagnostics);
  if (translation.succeeded) {
    llvm::append_range(diagnostics, host::checkAgreement(translation.host.interface, deviceInterface));
    translation.succeeded = errorCount(translation) == 0;
  }

  llvm::StringSet<> seen;
  for (const std::string& read : llvm::concat<std::string>(hostSide.dependencies, deviceSide.dependencies)) {
    if (seen.insert(read).second) translation.filesRead.push_back(read);
  }
  return translation;
}

Translation translateWithEitherThrust(const NvccCommand& command, const std::string& file,
                                      const host::HostOptions& hostOptions, const std::string& unit) {
  Translation current = translateWith(command, file, hostOptions, unit, {});
  if (!current.mayBeForThrust1) return current;
  Translation old = translateWith(command, file, hostOptions, unit, {.usesThrust1 = true});
  if (isTooOldForCccl(LanguageOptions(command, Language::Cuda).standard)) return old;
  if (!old.parsed && errorCount(old) >= errorCount(current)) return current;
  const auto firstError = llvm::find_if(current.diagnostics, std::mem_fn(&Diagnostic::isError));
  if (firstError != current.diagnostics.end()) old.diagnostics.push_back(noteOnThrust1(*firstError));
  return old;
}

/// A module or a list of dependencies has no host code, and nvcc does not ask the host compiler either.
bool hostCompilerAccepts(const NvccCommand& command, const Translation& translation, const host::HostOptions& options) {
  if (translation.host.source.empty()) return true;
  const ScratchDirectory scratch;
  const Path source = scratch.path() / "host.cpp";
  writeIncludedFiles(translation, scratch.path(), options);
  writeFile(source, translation.host.source);
  Arguments step = hostCommandFor(command, translation);
  append(step, {"-w", "-fsyntax-only", source});
  return llvm::sys::findProgramByName(step.front()) && runProgram(step, scratch.path() / "log") == 0;
}

}  // namespace

pipeline::Request requestOf(const NvccCommand& command) {
  const bool archives = command.audience == ir::Audience::Driver && command.goal != Goal::Module;
  return {.source = !archives || command.keep,
          .archive = archives,
          .carriesArchive = command.audience == ir::Audience::Maintainer || command.goal == Goal::Module,
          .audience = command.audience,
          .dumpAfter = command.dumpAfter};
}

host::HostOptions hostOptionsFor(const std::string& name, bool selfContained) {
  return {.moduleFile = name + ".module.inc", .headerFolder = name + ".headers", .selfContained = selfContained};
}

Translation translate(const NvccCommand& command, const std::string& file, const host::HostOptions& hostOptions,
                      const std::string& unit) {
  Translation strict = translateWithEitherThrust(command, file, hostOptions, unit);
  if (!strict.failedInHostCode) return strict;
  Translation trusting =
      translateWith(command, file, hostOptions, unit, {strict.usesThrust1, /*trustsHostCompiler=*/true});
  return trusting.succeeded && hostCompilerAccepts(command, trusting, hostOptions) ? trusting : strict;
}

void writeIncludedFiles(const Translation& translation, const Path& folder, const host::HostOptions& options) {
  writeFile(folder / options.moduleFile, embedSource(translation.device));
  for (const host::Header& header : translation.host.headers) writeFile(folder / header.path, header.text);
}

Arguments hostOptionsNeededBy(const NvccCommand& command, const Translation& translation) {
  Arguments options;
  const std::string standard = LanguageOptions(command, Language::Cuda).standard;
  if (translation.host.needsCxx14 && standard.ends_with("++11")) options.emplace_back("-std=gnu++14");
  if (translation.usesThrust1) append(options, {"-I", Installation::locate().thrust1()});
  return options;
}

Arguments hostCommandFor(const NvccCommand& command, const Translation& translation) {
  Arguments step = compileCommand(command, Language::Cuda);
  append(step, hostOptionsNeededBy(command, translation));
  return step;
}

void report(const Translation& translation) { report(translation.diagnostics, translation.succeeded); }

}  // namespace cu2cl::tools
