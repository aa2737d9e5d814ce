#include "driver/object_file.h"

#include <llvm/Object/ObjectFile.h>

#include "driver/failure.h"

namespace cu2cl::driver {

bool definesMain(const Path& object) {
  const auto valueOf = [&](auto expected) {
    if (!expected) throw Failure("cannot read '" + object.string() + "': " + llvm::toString(expected.takeError()));
    return std::move(*expected);
  };
  const auto file = valueOf(llvm::object::ObjectFile::createObjectFile(object.string()));
  return llvm::any_of(file.getBinary()->symbols(), [&](const llvm::object::SymbolRef& symbol) {
    return valueOf(symbol.getName()) == "main" &&
           (valueOf(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) == 0;
  });
}

}  // namespace cu2cl::driver
