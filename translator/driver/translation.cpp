#include "driver/translation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/thread.h>

#include "driver/cccl.h"
#include "driver/host_compiler.h"
#include "driver/included_files.h"
#include "driver/installation.h"
#include "driver/language_options.h"
#include "driver/messages.h"
#include "driver/missing_library.h"

namespace cu2cl::driver {
namespace {

struct SideResult {
  bool parsed = false;
  bool succeeded = false;
  std::string diagnostics;
  Arguments filesRead;
};

template <class Use>
llvm::thread startSide(const NvccCommand& command, const parse::Options& options, parse::Side side, SideResult& result,
                       Use use) {
  return llvm::thread(kStackBytes, [&, side, use] {
    llvm::raw_string_ostream diagnostics(result.diagnostics);
    const auto record = [&](parse::Source& source) {
      result.parsed = true;
      if (command.dependencies.wanted) result.filesRead = includedFiles(source, command.dependencies.systemHeaders);
      if (command.goal != Goal::Dependencies) use(source);
    };
    llvm::CrashRecoveryContext guard;
    guard.DumpStackAndCleanupOnFailure = true;
    if (!guard.RunSafely([&] { result.succeeded = parse::parseSource(options, side, diagnostics, record); })) {
      diagnostics << options.file << ": error: cu2cl crashed on this source's "
                  << (side == parse::Side::Host ? "host" : "device") << " side; please report it, with the source\n";
    }
  });
}

std::size_t errorCount(const Translation& translation) {
  return llvm::StringRef(translation.diagnostics).count("error: ");
}

Translation translateWith(const NvccCommand& command, const std::string& file, host::HostOptions hostOptions,
                          const std::string& unit, bool usesThrust1) {
  parse::Options options = parseOptions(command, file);
  options.unit = unit;
  options.hostMacros = hostCompilerMacros(command);
  if (command.reportsAllErrors) options.arguments.emplace_back("-ferror-limit=0");
  if (usesThrust1) append(options.arguments, {"-isystem", Installation::locate().thrust1()});
  append(options.arguments, {"-isystem", Installation::locate().cccl()});
  append(options.arguments, hostCompilerHeaders(command));
  const frontend::DeviceOptions deviceOptions{.keepGoing = command.keepGoing,
                                              .fastMath = command.fastMath,
                                              .flushesDenormals = command.flushDenormals,
                                              .contract = command.contract,
                                              .dumpAfter = command.dumpAfter,
                                              .isModule = command.goal == Goal::Module};
  Translation translation{.usesThrust1 = usesThrust1};
  host::Interface deviceInterface;
  SideResult deviceSide;
  SideResult hostSide;
  llvm::thread deviceThread = startSide(command, options, parse::Side::Device, deviceSide, [&](parse::Source& source) {
    if (!deviceOptions.isModule) deviceInterface = host::describeInterface(source);
    translation.device = frontend::translateDeviceCode(source, deviceOptions);
  });
  hostOptions.hidesDeviceEntities = command.hidesDeviceEntities;
  hostOptions.hasStaticTemplateStubs = command.hasStaticTemplateStubs;
  const auto rewrite = [&](parse::Source& source) { translation.host = host::rewriteHostCode(source, hostOptions); };
  if (deviceOptions.isModule) {
    hostSide = {.parsed = true, .succeeded = true};
  } else {
    startSide(command, options, parse::Side::Host, hostSide, rewrite).join();
  }
  deviceThread.join();

  translation.parsed = deviceSide.parsed && hostSide.parsed;
  translation.diagnostics = deviceSide.diagnostics + messagesNotIn(deviceSide.diagnostics, hostSide.diagnostics);
  if (llvm::is_contained(command.hostOptions, "-w"))
    translation.diagnostics = withoutPortabilityWarnings(translation.diagnostics);
  translation.diagnostics += noteOnMissingLibrary(translation.diagnostics);
  llvm::raw_string_ostream diagnostics(translation.diagnostics);
  translation.succeeded = deviceSide.succeeded && hostSide.succeeded &&
                          host::checkAgreement(translation.host.interface, deviceInterface, diagnostics);

  llvm::StringSet<> seen;
  for (const std::string& read : llvm::concat<std::string>(hostSide.filesRead, deviceSide.filesRead)) {
    if (seen.insert(read).second) translation.filesRead.push_back(read);
  }
  return translation;
}

}  // namespace

host::HostOptions hostOptionsFor(const std::string& name, bool selfContained) {
  return {.moduleFile = name + ".module.inc", .headerFolder = name + ".headers", .selfContained = selfContained};
}

Translation translate(const NvccCommand& command, const std::string& file, const host::HostOptions& hostOptions,
                      const std::string& unit) {
  Translation current = translateWith(command, file, hostOptions, unit, /*usesThrust1=*/false);
  if (current.parsed || !mayBeForThrust1(current.diagnostics)) return current;
  Translation old = translateWith(command, file, hostOptions, unit, /*usesThrust1=*/true);
  if (isTooOldForCccl(LanguageOptions(command, Language::Cuda).standard)) return old;
  if (!old.parsed && errorCount(old) >= errorCount(current)) return current;
  old.diagnostics += noteOnThrust1(current.diagnostics);
  return old;
}

void report(const Translation& translation) { report(translation.diagnostics, translation.succeeded); }

}  // namespace cu2cl::driver
