#include "reader/functions.h"

#include <clang/AST/Attr.h>

#include "reader/statements.h"
#include "reader/types.h"

namespace cu2cl::reader {

using namespace clang;

ir::Function* readFunction(Reading& reading, const FunctionDecl& declared, SourceLocation use) {
  const std::string name = declared.getName().str();
  const FunctionDecl* decl = declared.getDefinition();
  if (decl == nullptr) throw Unsupported("'" + name + "' is never defined", use);
  if (reading.unfinished.contains(decl)) throw Unsupported("'" + name + "' calls itself, which OpenCL C forbids", use);
  if (ir::Function* known = reading.functions.lookup(decl)) return known;

  ir::Function* function =
      reading.build.function(name, readType(reading, decl->getReturnType(), decl->getLocation()), {});
  for (const ParmVarDecl* parameter : decl->parameters())
    function->parameters.push_back(readVariable(reading, *parameter));
  function->isKernel = decl->hasAttr<OpenCLKernelAttr>();
  function->location = reading.notes.locate(decl->getLocation());
  if (decl->hasAttr<AlwaysInlineAttr>()) function->inlining = ir::Inlining::Always;
  if (decl->hasAttr<NoInlineAttr>()) function->inlining = ir::Inlining::Never;
  reading.unfinished.insert(decl);
  function->body = readBody(reading, decl->getBody());
  reading.unfinished.erase(decl);
  return reading.functions[decl] = function;
}

}  // namespace cu2cl::reader
