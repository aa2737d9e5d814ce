// C's operators on polynomials. Constants are folded exactly; other indices are taken not to overflow.
#pragma once

#include "analysis/lanes/symbols.h"
#include "ir/ir.h"

namespace cu2cl::analysis::lanes {

class Arithmetic {
 public:
  explicit Arithmetic(Symbols& symbols) : symbols_(symbols) {}

  Polynomial literal(const ir::Expr& expr);
  Polynomial convert(const Polynomial& value, const ir::Type& from, const ir::Type& to);
  Polynomial unary(ir::Op op, const Polynomial& value, const ir::Type& type);
  Polynomial binary(ir::Op op, const Polynomial& left, const ir::Type& leftType, const Polynomial& right,
                    const ir::Type& rightType);

  Polynomial isZero(const Polynomial& value);
  Polynomial both(const Polynomial& left, const Polynomial& right);
  /// The result of what polynomials cannot express.
  Polynomial opaque(Tag tag, std::vector<Polynomial> operands);

 private:
  Polynomial onIntegers(ir::Op op, const Polynomial& left, const Polynomial& right, const ir::Type& type);
  Polynomial compare(ir::Op op, const Polynomial& left, const Polynomial& right, const ir::Type& type);
  Polynomial product(const Polynomial& left, const Polynomial& right);
  Polynomial quotient(const Polynomial& dividend, const Polynomial& divisor);
  Polynomial powerOfTwo(const Polynomial& exponent);
  std::optional<Polynomial> masked(const Polynomial& value, const Polynomial& mask);

  Symbols& symbols_;
};

}  // namespace cu2cl::analysis::lanes
