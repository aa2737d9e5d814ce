// Stands in for clblast.cpp in a build that has no header of CLBlast.
#include <stdexcept>

#include "cublas/products.h"

namespace cu2cl::cublas {

bool hasClblast() { return false; }

void multiplyWithClblast(const Work&, const Matrix&, const Matrix&, const Matrix&) {
  throw std::logic_error("cu2cl was built without CLBlast");
}

}  // namespace cu2cl::cublas
