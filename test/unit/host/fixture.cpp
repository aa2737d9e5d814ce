#include "fixture.h"

#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <sstream>

namespace cu2cl::host {
namespace {

/// Names lambdas by their lines alone.
std::string shortened(std::string name) {
  const llvm::Regex lambda(R"(\(lambda at [^:]*:([0-9]+):[0-9]+\))");
  while (lambda.match(name)) name = lambda.sub(R"(lambda@\1)", name);
  return name;
}

std::string moduleText(const Interface& device) {
  std::string description;
  for (const Interface::Entry& entry : device.entries) description += entry.key + '\t' + shortened(entry.name) + '\n';
  return "CU2CL_MODULE(R\"end(\n" + description + ")end\", \"\", \"\")\n";
}

}  // namespace

std::string readFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string RewriterTest::rewrite(const std::string& file) {
  parse::Options options{file, parseArguments, HEADER_DIRECTORY};
  options.arguments.push_back(standard);
  const std::string stem = std::filesystem::path(file).stem();
  const HostOptions hostOptions{stem + ".inc", stem + ".headers", selfContained};

  Interface device;
  const auto describe = [&](parse::Source& source) { device = describeInterface(source); };
  const auto rewriteHost = [&](parse::Source& source) { code = rewriteHostCode(source, hostOptions); };
  diagnostics::Diagnostics found = parseSource(options, parse::Side::Device, describe).diagnostics;
  const auto hasErrors = [&] { return llvm::any_of(found, std::mem_fn(&diagnostics::Diagnostic::isError)); };
  if (!hasErrors()) llvm::append_range(found, parseSource(options, parse::Side::Host, rewriteHost).diagnostics);
  if (!hasErrors()) llvm::append_range(found, checkAgreement(code.interface, device));
  std::string messages = textOf(found);
  if (hasErrors()) return "failed\n" + messages;
  folder.write("out/" + stem + ".cpp", code.source);
  folder.write("out/" + hostOptions.moduleFile, moduleText(device));
  for (const Header& header : code.headers) folder.write("out/" + header.path, header.text);
  sources_.push_back(folder.path("out/" + stem + ".cpp"));
  return messages;
}

std::string RewriterTest::rewrite(const std::string& name, const std::string& text) {
  folder.write(name, text);
  return rewrite(folder.path(name));
}

std::string RewriterTest::buildAndRun(const std::string& compiler) {
  const std::string program = folder.path("program");
  std::vector<std::string> command = {compiler,   standard,         "-Wall", "-Wextra",
                                      "-isystem", HEADER_DIRECTORY, "-o",    program};
  for (const std::string& macro : parse::compilerMacros({})) command.push_back("-D" + macro);
  llvm::append_range(command, compilerArguments);
  llvm::append_range(command, sources_);
  command.emplace_back(RECORDING_RUNTIME);
  const std::string messages = execute(command);
  return messages.empty() ? execute({program}) : messages;
}

std::string RewriterTest::execute(const std::vector<std::string>& command) {
  const std::string log = folder.path("log");
  folder.write("log", "");
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  const int status = llvm::sys::ExecuteAndWait(command.front(), arguments, std::nullopt, {std::nullopt, log, log});
  return readFile(log) + (status != 0 ? "status " + std::to_string(status) + '\n' : "");
}

}  // namespace cu2cl::host
