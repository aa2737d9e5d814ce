// NVRTC's entry points.
#include <algorithm>
#include <array>
#include <cstdio>

#include "cuda.h"
#include "nvrtc.h"
#include "nvrtc/compilation.h"

using namespace cu2cl::nvrtc;

struct _nvrtcProgram {  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): CUDA's name.
  Sources sources;
  Compiled compiled;
  bool wasCompiled = false;
  bool hasCubin = false;
};

namespace {

/// One module runs on every device, so these only choose `__CUDA_ARCH__`.
constexpr std::array kArchitectures = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 120};

void require(bool condition, nvrtcResult result = NVRTC_ERROR_INVALID_INPUT) {
  if (!condition) throw result;  // NOLINT(misc-throw-by-value-catch-by-reference): it is only a number.
}

template <class T>
T& out(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

template <class Body>
nvrtcResult enter(Body body) noexcept {
  try {
    body();
    return NVRTC_SUCCESS;
  } catch (const nvrtcResult& result) {
    return result;
  } catch (const std::bad_alloc&) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception&) {
    return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

template <class Body>
nvrtcResult enter(nvrtcProgram program, Body body) noexcept {
  return program ? enter(body) : NVRTC_ERROR_INVALID_PROGRAM;
}

std::span<const char* const> listOf(const char* const* texts, int count) {
  require(count == 0 || (count > 0 && texts));
  const std::span list(texts, count);
  require(std::ranges::count(list, nullptr) == 0);
  return list;
}

void copyOut(const std::string& text, char* to) { std::copy_n(text.c_str(), text.size() + 1, &out(to)); }

void compile(_nvrtcProgram& program, std::span<const char* const> words) {
  program.compiled = {};
  program.hasCubin = false;
  try {
    const Options options = parseOptions(words);
    program.wasCompiled = true;
    program.compiled = compile(program.sources, options);
    require(!program.compiled.image.empty(), NVRTC_ERROR_COMPILATION);
    program.hasCubin = options.isForRealArchitecture;
  } catch (const InvalidOption& fault) {
    program.compiled.log = std::string("nvrtc: error: ") + fault.what() + '\n';
    require(false, NVRTC_ERROR_INVALID_OPTION);
  } catch (const std::runtime_error& fault) {
    // The fault is in the installation, and many programs never show the log.
    program.compiled.log = std::string("cu2cl: ") + fault.what() + '\n';
    std::fputs(program.compiled.log.c_str(), stderr);
    require(false, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE);
  }
}

}  // namespace

const char* nvrtcGetErrorString(nvrtcResult result) {
#define CU2CL_NAME(name) #name,
  constexpr std::array kNames = {CU2CL_NVRTC_RESULTS(CU2CL_NAME)};
#undef CU2CL_NAME
  return static_cast<std::size_t>(result) < kNames.size() ? kNames[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  return enter([&] {
    out(major) = CUDA_VERSION / 1000;
    out(minor) = CUDA_VERSION % 1000 / 10;
  });
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  return enter([&] { out(count) = kArchitectures.size(); });
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  return enter([&] { std::ranges::copy(kArchitectures, &out(architectures)); });
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int headerCount,
                               const char* const* headers, const char* const* headerNames) {
  return enter([&] {
    require(program != nullptr, NVRTC_ERROR_INVALID_PROGRAM);
    Sources sources = {name && *name ? name : "default_program", &out(source)};
    const std::span texts = listOf(headers, headerCount);
    const std::span names = listOf(headerNames, headerCount);
    for (std::size_t i = 0; i < names.size(); ++i) sources.headers.emplace(names[i], texts[i]);
    *program = new _nvrtcProgram{std::move(sources)};
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  return enter(program ? *program : nullptr, [&] {
    delete *program;
    *program = nullptr;
  });
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression) {
  return enter(program, [&] {
    require(!program->wasCompiled, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    program->sources.nameExpressions.emplace_back(&out(expression));
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char* const* options) {
  return enter(program, [&] { compile(*program, listOf(options, optionCount)); });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* size) {
  return enter(program, [&] { out(size) = program->compiled.log.size() + 1; });
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) {
  return enter(program, [&] { copyOut(program->compiled.log, log); });
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* size) {
  return enter(program, [&] { out(size) = program->compiled.image.size() + 1; });
}

nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image) {
  return enter(program, [&] { copyOut(program->compiled.image, image); });
}

// These are empty without the options that ask for them, and those are refused.
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t* size) {
  return enter(program, [&] { out(size) = 0; });
}

nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char* /*code*/) {
  return enter(program, [] {});
}

nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t* size) { return nvrtcGetLTOIRSize(program, size); }

nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char* code) { return nvrtcGetLTOIR(program, code); }

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size) {
  return enter(program, [&] { out(size) = program->hasCubin ? program->compiled.image.size() + 1 : 0; });
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image) {
  return enter(program, [&] {
    if (program->hasCubin) copyOut(program->compiled.image, image);
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name) {
  return enter(program, [&] {
    require(!program->compiled.image.empty(), NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    const std::vector<std::string>& expressions = program->sources.nameExpressions;
    const auto found = std::ranges::find(expressions, &out(expression));
    require(found != expressions.end(), NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    out(name) = program->compiled.loweredNames[found - expressions.begin()].c_str();
  });
}
