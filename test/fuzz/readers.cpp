#include "readers.h"

#include <llvm/ADT/STLExtras.h>

#include "format/description.h"
#include "ir/sexpr.h"
#include "ir/text.h"
#include "ir/validate.h"
#include "ir/walk.h"
#include "pipeline/program.h"
#include "ptx/lift.h"
#include "tools/common/failure.h"
#include "tools/common/nvcc_command.h"

namespace cu2cl::fuzz {
namespace {

void require(bool condition, const std::string& fault) {
  if (!condition) throw BrokenProperty(fault);
}

/// Its one statement has two results and an input of each constraint.
std::string kernelAround(llvm::StringRef ptx) {
  return "(kernel k void ((i i32) (g f32) (j i32) (f f32) (p (ptr i32 global)) (h u16) (d f64)) (asm " +
         ir::quoted(ptx) + R"( (("=r" i) ("=f" g) ("r" j) ("f" f) ("l" (cast u64 p)) ("h" h) ("d" d) ("n" 4)))))";
}

/// What is accepted gives valid IR, which stays valid through every pass.
bool readPtx(llvm::StringRef text) {
  pipeline::Program program;
  llvm::cantFail(ir::parseText(kernelAround(text), program.code));
  program.entries = program.code.kernels;
  program.description.kernels.resize(1);
  try {
    ptx::Lifter(
        program.code, [](ir::Location, const std::string&) {}, [](llvm::StringRef) { return nullptr; })
        .lift(*program.code.kernels.front());
  } catch (const ptx::Error&) {
    return false;
  }
  pipeline::generateCode(
      program, {}, [](const ir::Location&, const std::string& cause) -> std::string { throw BrokenProperty(cause); });
  return true;
}

std::optional<std::string> storedFormOf(llvm::StringRef text) {
  ir::Module module;
  ir::Entities entities;
  if (llvm::errorToBool(ir::parseText(text, module, &entities))) return std::nullopt;
  const auto isInvalid = [](const ir::Function* function) { return ir::validate(*function, false).has_value(); };
  if (llvm::any_of(entities.functions, isInvalid)) return std::nullopt;
  // The lines of a text that names no source are its own.
  if (module.files.empty()) module.files = {"text"};
  return ir::toStoredText(module, entities);
}

/// What is valid can be stored, and is valid when it is read again.
bool readIr(llvm::StringRef text) {
  const std::optional<std::string> stored = storedFormOf(text);
  require(!stored || storedFormOf(*stored), "this stored form is refused:\n" + stored.value_or(""));
  return stored.has_value();
}

/// What is accepted is the same after it is written and read again, and a refusal has a cause.
bool readDescription(llvm::StringRef text) {
  std::string cause;
  const std::optional<format::Description> description = format::fromJson(text, cause);
  require(description || !cause.empty(), "a refusal has no cause");
  if (!description) return false;
  const std::string written = format::toJson(*description);
  const std::optional<format::Description> again = format::fromJson(written, cause);
  require(again && format::toJson(*again) == written, "this is not read as it was written:\n" + written);
  return true;
}

/// A refusal is a `Failure`, which the user sees as a message.
bool readFlags(llvm::StringRef text) {
  const tools::Arguments words = tools::splitWords(text);
  // A random path must not be opened.
  const auto namesOptionsFile = [](llvm::StringRef word) {
    return word.starts_with("@") || word.contains("optf") || word.contains("options-file");
  };
  if (llvm::any_of(words, namesOptionsFile)) return false;
  try {
    require(tools::parseNvccCommand(words).architecture() >= 100, "the architecture is below sm_10");
    return true;
  } catch (const tools::Failure&) {
    return false;
  }
}

}  // namespace

llvm::ArrayRef<Reader> readers() {
  static constexpr Reader kReaders[] = {
      {"ptx", readPtx}, {"ir", readIr}, {"description", readDescription}, {"flags", readFlags}};
  return kReaders;
}

}  // namespace cu2cl::fuzz
