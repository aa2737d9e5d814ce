// Makes IR nodes with the right types.
#pragma once

#include "ir/ir.h"

namespace cu2cl::ir {

class Builder {
 public:
  explicit Builder(Module& module) : module_(&module) {}

  Module& module() const { return *module_; }

  const Type* voidType() const { return module_->intern({}); }
  const Type* boolType() const { return module_->intern({.kind = Type::Kind::Bool}); }
  const Type* intType(unsigned bits, bool isSigned) const;
  const Type* i32() const { return intType(32, true); }
  const Type* u32() const { return intType(32, false); }
  const Type* i64() const { return intType(64, true); }
  const Type* u64() const { return intType(64, false); }
  const Type* u8() const { return intType(8, false); }
  const Type* floatType(unsigned bits) const { return module_->intern({.kind = Type::Kind::Float, .bits = bits}); }
  const Type* pointerTo(const Type* element, Space space = Space::Unknown) const;
  const Type* arrayOf(const Type* element, std::uint64_t count) const;
  const Type* recordType(Record* record) const;
  /// The pointer type with its qualifiers kept and one thing changed.
  const Type* withSpace(const Type* pointer, Space space) const;
  const Type* withElement(const Type* pointer, const Type* element) const;

  Variable* variable(std::string name, const Type* type) const;
  Label* label(std::string name) const { return module_->add(Label{std::move(name)}); }
  Function* function(std::string name, const Type* result, std::vector<Variable*> parameters) const;

  Expr* integer(const Type* type, std::int64_t value) const;
  Expr* integer(std::int64_t value) const { return integer(i32(), value); }
  Expr* real(const Type* type, double value) const;
  Expr* string(std::string text) const;
  Expr* zero(const Type* type) const;
  Expr* use(Variable* variable) const;
  Expr* member(Expr* object, const Field& field) const;
  Expr* index(Expr* base, Expr* subscript) const;
  Expr* deref(Expr* pointer) const;
  /// Takes its space and qualifiers from the place, as far as they are known.
  Expr* addressOf(Expr* place) const;
  Expr* firstElement(Expr* array) const { return addressOf(index(array, integer(0))); }
  Expr* unary(Op op, Expr* operand) const;
  Expr* binary(Op op, Expr* left, Expr* right) const;
  Expr* assign(Expr* place, Expr* value, Op op = Op::None) const;
  Expr* select(Expr* condition, Expr* ifTrue, Expr* ifFalse) const;
  /// Always makes a node.
  Expr* cast(const Type* type, Expr* operand, bool isImplicit = false) const;
  /// Makes a cast only if the types differ.
  Expr* convert(const Type* type, Expr* operand) const;
  Expr* rebase(const Type* element, Expr* pointer, Expr* bytes) const;
  Expr* call(Function* callee, std::vector<Expr*> arguments) const;
  Expr* callPrimitive(const std::string& name, Primitive kind, const Type* result, std::vector<Expr*> arguments) const;
  Expr* copyBytes(Expr* destination, Expr* source, std::uint64_t size) const;
  Expr* aggregate(const Type* type, std::vector<Expr*> parts, const Field* unionField = nullptr) const;
  Expr* negate(Expr* condition) const;
  Expr* clone(const Expr* expr) const;

  Stmt* stmt(Stmt::Kind kind, Expr* value = nullptr, Block body = {}) const;
  Stmt* declare(Variable* variable, Expr* value = nullptr) const;
  Stmt* evaluate(Expr* value) const { return stmt(Stmt::Kind::Evaluate, value); }
  Stmt* store(Expr* place, Expr* value) const { return evaluate(assign(place, value)); }
  Stmt* branch(Expr* condition, Block body, Block otherwise = {}) const;
  Stmt* mark(Label* label) const;
  Stmt* jump(Label* label) const;
  /// Returns the value, or evaluates it and returns if it is void.
  Block returning(Expr* value) const;
  /// Stops the kernel with an error that says why.
  Stmt* fail(const std::string& reason) const;

 private:
  Expr* make(Expr::Kind kind, const Type* type, std::vector<Expr*> operands, Op op = Op::None) const;

  Module* module_;
};

}  // namespace cu2cl::ir
