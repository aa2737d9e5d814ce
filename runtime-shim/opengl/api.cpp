#include "opengl/api.h"

#include "common/error.h"
#include "os/os.h"

namespace cu2cl::opengl {

bool hasContext() { return os::findOpenGlFunction("glGetIntegerv") != nullptr; }

void* findFunction(const char* name) {
  void* function = os::findOpenGlFunction(name);
  runtime::require(function != nullptr, cudaErrorInvalidGraphicsContext);
  return function;
}

int integer(Enum name) {
  int value = 0;
  kGetIntegerv(name, &value);
  return value;
}

}  // namespace cu2cl::opengl
