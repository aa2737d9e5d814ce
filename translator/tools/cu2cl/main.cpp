// cu2cl: ports, runs or checks a set of CUDA sources.
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <map>

#include "tools/common/failure.h"
#include "tools/common/installation.h"
#include "tools/cu2cl/check.h"
#include "tools/cu2cl/derived_files.h"
#include "tools/cu2cl/kernels_only.h"
#include "tools/cu2cl/port.h"
#include "tools/cu2cl/run.h"

namespace cu2cl::tools {
namespace {

constexpr const char* kDefaultFolder = "cu2cl-port";

constexpr const char* kUsage = R"(usage: cu2cl [OPTION...] SOURCE...

Translates CUDA sources into a port: OpenCL C, host C++, and a CMakeLists.txt that builds them.
C and C++ sources join the build.

Instead of writing a port:
  --run [-- ARGUMENT...]  build the program and run it
  --check [--json]        report what each kernel needs of a device, and what cannot be translated
  --check --chip NAME     also compile each for that GPU, such as gfx1100, and report its form and registers
  --kernels-only          write one self-contained .cl for each source, for your own OpenCL host code
  --derive FILE.cl -o DIR make every form of the kernels in a port's edited OpenCL C; its build runs this
  --devices               list the OpenCL devices and what each can run
  --build-kernels FILE... build all kernels of these programs and libraries now, for the device that they would use
  --selftest              check the device that programs would use, and print a report for a bug ticket
  --version, --help

Options:
  -o DIR                  where to write (default: cu2cl-port)
  --force                 replace files there even if you have edited them
  --keep-going            make a kernel that cannot be translated a warning; it fails when launched
  -p PATH                 take sources and their options from a compile_commands.json, or its directory
  -j N                    work on N sources or kernels at a time (default: one for each processor)
  -I DIR, -D NAME[=VALUE], -U NAME, -std=c++NN
                          as for any compiler
  -arch=sm_NN             set __CUDA_ARCH__ (default: sm_75); the port still runs on every device
  -l LIBRARY, -L DIR      link more libraries
  --dump-after=PASS       print the IR after this pass, or after `frontend`

nvcc's other options, such as --use_fast_math and -Xcompiler -fopenmp, are listed by `cu2cl-cc --help`.
At run time, CU2CL_DEVICE picks the device: an index, gpu, cpu, or part of a name.
)";

enum class Mode : std::uint8_t { Port, Run, Check, KernelsOnly, Derive, Devices, BuildKernels, SelfTest };

struct Request {
  Mode mode = Mode::Port;
  bool force = false;
  bool keepGoing = false;
  bool json = false;
  std::string database;
  std::string chip;
  std::string jobs = "0";
  Arguments compilerOptions;  ///< In nvcc's spelling, with the sources.
  Arguments programArguments;
};

Request parseRequest(const Arguments& arguments) {
  static const std::map<std::string, Mode> kModes = {
      {"--run", Mode::Run},          {"--check", Mode::Check},     {"--kernels-only", Mode::KernelsOnly},
      {"--derive", Mode::Derive},    {"--devices", Mode::Devices}, {"--build-kernels", Mode::BuildKernels},
      {"--selftest", Mode::SelfTest}};
  static const std::map<std::string, bool Request::*> kSwitches = {
      {"--force", &Request::force}, {"--keep-going", &Request::keepGoing}, {"--json", &Request::json}};
  static const std::map<std::string, std::string Request::*> kValues = {
      {"-j", &Request::jobs}, {"-p", &Request::database}, {"--chip", &Request::chip}};

  Request request;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (*word == "--") {
      request.programArguments.assign(word + 1, arguments.end());
      break;
    }
    if (kModes.contains(*word)) {
      if (request.mode != Mode::Port)
        throw Failure(
            "give only one of --run, --check, --kernels-only, --derive, --devices, --build-kernels and --selftest");
      request.mode = kModes.at(*word);
    } else if (kSwitches.contains(*word)) {
      request.*kSwitches.at(*word) = true;
    } else if (kValues.contains(*word)) {
      if (word + 1 == arguments.end()) throw Failure("option '" + *word + "': a value is missing");
      request.*kValues.at(*word) = word[1];
      ++word;
    } else if (word->starts_with("-j") && word->find_first_not_of("0123456789", 2) == std::string::npos) {
      request.jobs = word->substr(2);
    } else {
      request.compilerOptions.push_back(*word);
    }
  }
  if (request.mode != Mode::Run && !request.programArguments.empty()) throw Failure("arguments after -- need --run");
  if (request.mode != Mode::Check && request.json) throw Failure("--json needs --check");
  if (request.mode != Mode::Check && !request.chip.empty()) throw Failure("--chip needs --check");
  return request;
}

unsigned jobsOf(const Request& request) {
  unsigned jobs = 0;
  if (llvm::StringRef(request.jobs).getAsInteger(10, jobs))
    throw Failure("option '-j': '" + request.jobs + "' is not a number");
  return jobs;
}

ir::Audience audienceOf(Mode mode) {
  if (mode == Mode::Run) return ir::Audience::Driver;
  return mode == Mode::Port ? ir::Audience::Maintainer : ir::Audience::HostCode;
}

Project loadProject(const Request& request, const NvccCommand& command, Mode mode) {
  if (command.goal != Goal::Program || command.dryRun || command.dependencies.wanted) {
    throw Failure("options that choose a compiler's steps, such as -c, are for cu2cl-cc");
  }
  Project project{.command = command};
  project.jobs = jobsOf(request);
  project.command.keepGoing = request.keepGoing;
  project.command.optimizesByDefault = true;
  project.command.audience = audienceOf(mode);
  project.sources =
      request.database.empty() ? namedSources(project.command) : sourcesOfDatabase(request.database, project.command);
  if (project.sources.empty()) throw Failure("no sources; see cu2cl --help");
  return project;
}

void portAndAdvise(const Project& project, const Path& folder, bool force) {
  const Arguments products = writePort(project, folder, force);
  const std::string build = folder / "build";
  llvm::outs() << "Wrote the port to " << folder.string() << ". To build it:\n  "
               << quoteCommand(Arguments{"cmake", "-S", folder, "-B", build}) << " && "
               << quoteCommand(Arguments{"cmake", "--build", build}) << "\nThat gives:\n";
  for (const std::string& product : products) llvm::outs() << "  " << (Path(build) / product).string() << '\n';
}

int buildKernels(const Request& request) {
  if (request.compilerOptions.empty()) throw Failure("--build-kernels needs a program or a library");
  Arguments helper = {Installation::locate().deviceQuery(), "--build-kernels", std::to_string(jobsOf(request))};
  for (const std::string& file : request.compilerOptions) {
    requireFile(file);
    helper.push_back(file);
  }
  return runProgram(helper);
}

int deriveForms(const Arguments& arguments) {
  if (arguments.size() != 3 || arguments[1] != "-o") throw Failure("--derive needs FILE.cl -o DIR");
  derive(arguments[0], arguments[2]);
  return EXIT_SUCCESS;
}

int run(const Arguments& arguments) {
  const Request request = parseRequest(arguments);
  if (request.mode == Mode::BuildKernels) return buildKernels(request);
  if (request.mode == Mode::Derive) return deriveForms(request.compilerOptions);
  const NvccCommand command = parseNvccCommand(request.compilerOptions);
  if (command.goal == Goal::Help || command.goal == Goal::Version) {
    llvm::outs() << (command.goal == Goal::Help ? kUsage : "cu2cl " CU2CL_VERSION "\n");
    return EXIT_SUCCESS;
  }
  if (request.mode == Mode::Devices) return runProgram({Installation::locate().deviceQuery()});
  if (request.mode == Mode::SelfTest) return runProgram({Installation::locate().selfTest()});

  const Project project = loadProject(request, command, request.mode);
  const Path output = command.output.empty() ? kDefaultFolder : command.output;
  switch (request.mode) {
  case Mode::Check: return checkProject(project, request.json, request.chip) ? EXIT_SUCCESS : EXIT_FAILURE;
  case Mode::Run:
    if (!command.output.empty()) writePort(loadProject(request, command, Mode::Port), output, request.force);
    buildAndRun(project, request.programArguments);
  case Mode::KernelsOnly: writeKernelsOnly(project, output, request.force); break;
  default: portAndAdvise(project, output, request.force);
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace cu2cl::tools

int main(int argc, char** argv) { return cu2cl::tools::runCommand("cu2cl", argc, argv, cu2cl::tools::run); }
