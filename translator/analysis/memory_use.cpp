// Runs through the kernel once, with each call in place and each loop twice, and with a polynomial for every value.
#include "analysis/memory_use.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "analysis/lane_races.h"
#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Expr::Kind;
using Action = llvm::function_ref<void()>;

constexpr std::size_t kMostSteps = 50000;
constexpr std::size_t kMostAccesses = 1500;
constexpr std::size_t kMostTermsInProduct = 16;
constexpr std::uint64_t kUnknownSize = INT32_MAX;

/// The primitives with effects that do no more than write through their arguments after the first.
constexpr std::array<llvm::StringLiteral, 8> kWritingResults = {
    "cu_ldg", "frexp", "modf", "remquo", "cu_sincos", "cu_sincosf", "cu_fast_sincos", "cu_sincospi"};

struct GiveUp {};

std::set<unsigned> axesReadBy(Function& kernel) {
  std::set<unsigned> axes;
  for (const Function* function : reachableFrom({&kernel})) {
    forEachExpr(function->body, [&](const Expr* expr) {
      if (expr->is(Kind::Call) && expr->callee->name == "get_local_id") axes.insert(uncast(*expr->operands[0]).integer);
    });
  }
  return axes;
}

/// Whether the cast leaves an index or an address as it is.
bool keepsValue(const Type& from, const Type& to) {
  return to.isPointer() ? from.isPointer() && from.space == to.space : from.isInt() && to.isInt() && to.bits >= 32;
}

class Interpreter {
 public:
  explicit Interpreter(Function& kernel) : races_(axesReadBy(kernel)) {
    for (const Function* function : reachableFrom({&kernel})) {
      for (const Variable* variable : addressedVariables(function->body)) addressed_.insert(variable);
    }
    std::vector<Polynomial> arguments;
    for (const Variable* parameter : kernel.parameters)
      arguments.push_back(parameter->type->isPointer() ? addressOfObject(parameter) : fresh(Symbol::Kind::Uniform));
    enter(kernel, arguments);
  }

  MemoryUse use;

 private:
  /// The paths that have jumped out of a loop's round, a `switch` or a function.
  using Jumps = std::vector<LaneRaces::Path>;

  Polynomial fresh(Symbol::Kind kind = Symbol::Kind::Varying) { return Polynomial({kind, ++symbols_}); }

  Polynomial addressOfObject(const Variable* variable) {
    if (!llvm::is_contained(objects_, variable)) objects_.push_back(variable);
    return Polynomial({Symbol::Kind::Object, static_cast<unsigned>(llvm::find(objects_, variable) - objects_.begin())});
  }

  /// Any value, or any address in the same object.
  Polynomial somewhereIn(const Polynomial& value) {
    const std::optional<Symbol> object = value.find(Symbol::Kind::Object);
    return object ? Polynomial(*object) + fresh() : fresh();
  }

  /// The result of an operation that polynomials cannot express. Equal operands give an equal one.
  Polynomial opaque(const Expr& expr, const std::vector<Polynomial>& operands) {
    const auto [entry, isNew] = opaque_.try_emplace({expr.kind, expr.op, expr.type, expr.callee, expr.field, operands});
    const bool isUniform = llvm::all_of(operands, [](const Polynomial& operand) { return operand.isUniform(); });
    if (isNew) entry->second = fresh(isUniform ? Symbol::Kind::Uniform : Symbol::Kind::Varying);
    return entry->second;
  }

  /// A pointer must stay within one object, apart from being null, so that `forget` can keep that object.
  void set(const Variable* variable, Polynomial value) {
    if (variable->type->isPointer() && value != Polynomial()) {
      const std::optional<Symbol> object = value.find(Symbol::Kind::Object);
      if (homes_.try_emplace(variable, object).first->second != object) throw GiveUp();
    }
    values_[variable] = std::move(value);
    assigned_.push_back(variable);
  }

  void declare(const Variable* variable, Polynomial value) {
    homes_.erase(variable);
    set(variable, std::move(value));
  }

  void forget(const Variable* variable) {
    const std::optional<Symbol> home = homes_.lookup(variable);
    values_[variable] = home ? Polynomial(*home) + fresh() : fresh();
  }

  Polynomial valueOf(const Variable* variable) {
    const bool isFollowed = variable->storage == Storage::Private && !addressed_.contains(variable);
    return isFollowed && values_.contains(variable) ? values_[variable] : fresh();
  }

  void either(Action first, Action second) {
    LaneRaces::Path other = races_.path;
    for (const Action action : {first, second}) {
      const std::size_t start = assigned_.size();
      std::swap(races_.path, other);
      action();
      for (const Variable* variable : llvm::drop_begin(assigned_, start)) forget(variable);
    }
    races_.join(other);
  }

  void access(Space space, LaneAccess access, std::size_t firstInput = SIZE_MAX) {
    if (space == Space::Private) return;
    access.isShared = space == Space::Shared;
    const std::optional<Symbol> object = access.address.find(Symbol::Kind::Object);
    if (object && access.isWrite) use.written.insert(objects_[object->number]);
    use.isOpen |= !object && !access.isShared;
    use.synchronizes |= access.isOrdered;
    races_.add(access, firstInput);
    if (races_.found() || races_.next() > kMostAccesses) throw GiveUp();
  }

  void access(const Expr& place, const Polynomial& address, bool isWrite, std::size_t firstInput = SIZE_MAX) {
    const Space space = spaceOfPlace(place);
    use.isOpen |= isVolatile(place) && space == Space::Global;
    access(space, {address, place.type->size(), false, isWrite, isVolatile(place)}, firstInput);
  }

  /// For a private variable, which has no address that matters, this only evaluates the subscripts.
  Polynomial addressOf(const Expr& place) {
    if (place.is(Kind::Variable))
      return place.variable->storage == Storage::Shared ? addressOfObject(place.variable) : fresh();
    if (!isPart(place) && !isIndirect(place)) return somewhereIn(evaluate(place));
    Polynomial start = isPart(place) ? addressOf(*place.operands[0]) : evaluate(*place.operands[0]);
    if (place.is(Kind::Member)) return start + Polynomial(place.field->offset);
    return place.is(Kind::Index) ? start + evaluate(*place.operands[1]) * Polynomial(place.type->size()) : start;
  }

  Polynomial read(const Expr& place) {
    const Expr& root = rootOf(place);
    if (!isIndirect(root) && spaceOfPlace(place) == Space::Private)
      return place.is(Kind::Variable) ? valueOf(place.variable) : opaque(place, evaluateOperands(place));
    access(place, addressOf(place), false);
    return fresh();
  }

  void write(const Expr& place, const Polynomial& address, const Polynomial& value, std::size_t firstInput) {
    const Expr& root = rootOf(place);
    if (root.is(Kind::Variable) && spaceOfPlace(place) == Space::Private)
      return set(root.variable, &root == &place ? value : fresh());
    access(place, address, true, firstInput);
  }

  Polynomial assign(const Expr& expr) {
    const std::size_t firstInput = races_.next();
    const Expr& place = *expr.operands[0];
    Polynomial right = expr.is(Kind::Assign) ? evaluate(*expr.operands[1]) : Polynomial(1);
    const Polynomial address = addressOf(place);
    if (expr.op == Op::None) {
      write(place, address, right, firstInput);
      return right;
    }
    access(place, address, false);
    const Polynomial before = place.is(Kind::Variable) ? valueOf(place.variable) : fresh();
    const Polynomial after = arithmetic(expr, before, right);
    write(place, address, after, firstInput);
    return expr.op == Op::PostIncrement || expr.op == Op::PostDecrement ? before : after;
  }

  /// For a binary operator, a compound assignment or a step.
  Polynomial arithmetic(const Expr& expr, Polynomial left, Polynomial right) {
    const Type& leftType = *expr.operands.front()->type;
    const Type& rightType = *expr.operands.back()->type;
    const auto isIndex = [](const Type& type) { return type.isInt() && type.bits >= 32; };
    if (expr.type->isPointer()) {
      Polynomial& count = leftType.isPointer() ? right : left;
      count = count * Polynomial(expr.type->element->size());
    } else if (!isIndex(*expr.type) || !isIndex(leftType) || !rightType.isInt()) {
      return opaque(expr, {left, right});
    }
    if (llvm::is_contained({Op::Add, Op::PreIncrement, Op::PostIncrement}, expr.op)) return left + right;
    if (llvm::is_contained({Op::Subtract, Op::PreDecrement, Op::PostDecrement}, expr.op)) return left - right;
    const bool isShort = left.terms().size() * right.terms().size() <= kMostTermsInProduct;
    return expr.op == Op::Multiply && isShort ? left * right : opaque(expr, {left, right});
  }

  Polynomial select(const Expr& expr) {
    evaluate(*expr.operands[0]);
    Polynomial first;
    Polynomial second;
    either([&] { first = evaluate(*expr.operands[1]); }, [&] { second = evaluate(*expr.operands[2]); });
    const bool agree = first.find(Symbol::Kind::Object) == second.find(Symbol::Kind::Object);
    return agree ? somewhereIn(first) : fresh();
  }

  std::vector<Polynomial> evaluateOperands(const Expr& expr) {
    std::vector<Polynomial> values;
    for (const Expr* operand : expr.operands) values.push_back(evaluate(*operand));
    return values;
  }

  Polynomial evaluate(const Expr& expr, bool isUsed = true) {
    if (++steps_ > kMostSteps) throw GiveUp();
    if (isWrite(expr)) return assign(expr);
    if (expr.is(Kind::Variable) || isPart(expr) || isIndirect(expr)) return read(expr);
    if (expr.is(Kind::Literal)) return expr.type->isFloat() ? fresh(Symbol::Kind::Uniform) : Polynomial(expr.integer);
    if (expr.is(Kind::AddressOf)) return addressOf(*expr.operands[0]);
    if (expr.is(Kind::Select)) return select(expr);
    if (expr.is(Kind::Call)) return call(expr, isUsed);
    if (isLogical(expr.op)) {
      evaluate(*expr.operands[0]);
      either([&] { evaluate(*expr.operands[1]); }, [] {});
      return fresh();
    }
    const std::vector<Polynomial> operands = evaluateOperands(expr);
    if (expr.op == Op::Comma) return operands[1];
    if (expr.is(Kind::Binary)) return arithmetic(expr, operands[0], operands[1]);
    if (expr.is(Kind::Rebase)) return operands[0] + operands[1];
    if (expr.is(Kind::Cast) && keepsValue(*expr.operands[0]->type, *expr.type)) return operands[0];
    return opaque(expr, operands);
  }

  Polynomial call(const Expr& expr, bool isUsed) {
    const Function& callee = *expr.callee;
    const std::vector<Polynomial> arguments = evaluateOperands(expr);
    if (!callee.isPrimitive()) return enter(callee, arguments);
    const std::optional<std::int64_t> axis = arguments.empty() ? std::nullopt : arguments[0].constant();
    if (callee.name == "get_local_id" && axis) return Polynomial({Symbol::Kind::ThreadIndex, unsigned(*axis)});
    if (callee.name == "get_local_size" && axis == 0) return Polynomial(Symbol{Symbol::Kind::BlockWidth});
    if (callee.primitive == Primitive::Pure) return opaque(expr, arguments);

    use.synchronizes |= callee.isWait();
    if (callee.primitive == Primitive::Barrier || callee.name == "cu_syncwarp") races_.path = {};
    if (callee.primitive == Primitive::Atomic) use.isOpen |= isUsed && expr.operands[0]->type->space != Space::Shared;
    accessThrough(expr, arguments);
    return fresh();
  }

  void accessThrough(const Expr& call, const std::vector<Polynomial>& arguments) {
    const llvm::StringRef name = call.callee->name;
    const bool isAtomic = call.callee->primitive == Primitive::Atomic;
    const bool writesFirst = name == "__builtin_memcpy" || name == "__builtin_memset";
    const bool writesResults = llvm::is_contained(kWritingResults, name);
    use.isOpen |= call.callee->primitive == Primitive::Effect && !writesFirst && !writesResults;

    const std::size_t firstInput = races_.next();
    for (std::size_t i = arguments.size(); i-- > 0;) {
      const Type& type = *call.operands[i]->type;
      if (!type.isPointer() || call.operands[i]->is(Kind::String)) continue;
      const bool isOnlyRead = (writesFirst && i > 0) || (writesResults && i == 0);
      const bool isOnlyWritten = !isOnlyRead && (writesFirst || writesResults);
      const std::uint64_t size = isAtomic ? type.element->size() : kUnknownSize;
      if (!isOnlyWritten) access(type.space, {arguments[i], size, false, false, isAtomic});
      if (!isOnlyRead) access(type.space, {arguments[i], size, false, true, isAtomic}, firstInput);
    }
  }

  /// Runs `action`, and then joins the paths that it left in `jumps`.
  std::size_t catching(Jumps& jumps, Action action) {
    Jumps outer = std::exchange(jumps, {});
    action();
    for (const LaneRaces::Path& path : jumps) races_.join(path);
    return std::exchange(jumps, std::move(outer)).size();
  }

  Polynomial enter(const Function& function, const std::vector<Polynomial>& arguments) {
    const std::size_t start = assigned_.size();
    for (const auto [parameter, argument] : llvm::zip(function.parameters, arguments)) declare(parameter, argument);
    Polynomial outer = std::exchange(result_, {});
    const std::size_t returns = catching(returns_, [&] { run(function.body); });
    assigned_.resize(start);
    const Polynomial result = std::exchange(result_, std::move(outer));
    return returns == 1 ? result : fresh();
  }

  /// Forgets what the statement may change.
  void disturb(Stmt& stmt) {
    for (const Variable* variable : changeableVariables({&stmt})) forget(variable);
  }

  void repeat(const Stmt& stmt) {
    run(stmt.setup);
    Stmt loop = {.kind = stmt.kind, .value = stmt.value, .body = stmt.body};
    const Variable* counter = stmt.step != nullptr && isWrite(*stmt.step) ? stmt.step->operands[0]->variable : nullptr;
    const bool isCounted = counter != nullptr && !changeableVariables({&loop}).contains(counter);
    const Polynomial start = isCounted ? valueOf(counter) : Polynomial();
    loop.step = stmt.step;

    // A counter that grows by the same amount in each round is a polynomial too.
    std::optional<Polynomial> increment;
    disturb(loop);
    if (isCounted) {
      const Polynomial before = valueOf(counter);
      const LaneRaces::Path path = races_.path;
      evaluate(*stmt.step);
      races_.path = path;
      increment = valueOf(counter) - before;
    }
    catching(breaks_, [&] {
      for (int round = 0; round < 2; ++round) {
        disturb(loop);
        if (increment && increment->isUniform()) set(counter, start + fresh(Symbol::Kind::Uniform) * *increment);
        runRound(stmt);
      }
    });
    disturb(loop);
  }

  void runRound(const Stmt& loop) {
    const auto test = [&] {
      if (loop.value != nullptr) evaluate(*loop.value);
      breaks_.push_back(races_.path);
    };
    if (!loop.is(Stmt::Kind::DoWhile)) test();
    const std::size_t start = assigned_.size();
    if (catching(continues_, [&] { run(loop.body); }) > 0) {
      for (const Variable* variable : llvm::drop_begin(assigned_, start)) forget(variable);
    }
    if (loop.step != nullptr) evaluate(*loop.step, false);
    if (loop.is(Stmt::Kind::DoWhile)) test();
  }

  void runCases(Stmt& stmt) {
    evaluate(*stmt.value);
    const auto arriveFromTop = [&, top = races_.path] {
      races_.join(top);
      disturb(stmt);
    };
    catching(breaks_, [&] {
      for (Stmt* part : stmt.body) {
        part->is(Stmt::Kind::Case) ? arriveFromTop() : run({part});
      }
    });
    arriveFromTop();
  }

  /// The driver keeps assembly in its order, but knows nothing of the memory that it uses.
  void runAssembly(const Stmt& stmt) {
    use.isOpen = true;
    for (const auto [position, operand] : llvm::enumerate(stmt.operands)) {
      if (position >= stmt.assembly->outputs) evaluate(*operand);
      if (position < stmt.assembly->outputs) write(*operand, addressOf(*operand), fresh(), SIZE_MAX);
    }
  }

  void run(const Block& block) {
    for (Stmt* stmt : block) {
      switch (stmt->kind) {
      case Stmt::Kind::Scope: run(stmt->body); break;
      case Stmt::Kind::Declare:
        declare(stmt->variable, stmt->value != nullptr ? evaluate(*stmt->value) : Polynomial());
        break;
      case Stmt::Kind::Evaluate: evaluate(uncast(*stmt->value), false); break;
      case Stmt::Kind::If:
        evaluate(*stmt->value);
        either([&] { run(stmt->body); }, [&] { run(stmt->otherwise); });
        break;
      case Stmt::Kind::For:
      case Stmt::Kind::While:
      case Stmt::Kind::DoWhile: repeat(*stmt); break;
      case Stmt::Kind::Switch: runCases(*stmt); break;
      case Stmt::Kind::Break: breaks_.push_back(races_.path); break;
      case Stmt::Kind::Continue: continues_.push_back(races_.path); break;
      case Stmt::Kind::Return:
        if (stmt->value != nullptr) result_ = evaluate(*stmt->value);
        returns_.push_back(races_.path);
        break;
      case Stmt::Kind::Asm: runAssembly(*stmt); break;
      case Stmt::Kind::Case:
      case Stmt::Kind::Label:
      case Stmt::Kind::Goto: throw GiveUp();
      }
    }
  }

  LaneRaces races_;
  std::vector<const Variable*> objects_;
  llvm::DenseSet<const Variable*> addressed_;
  llvm::DenseMap<const Variable*, Polynomial> values_;
  llvm::DenseMap<const Variable*, std::optional<Symbol>> homes_;
  std::vector<const Variable*> assigned_;  ///< In order, so that a branch can find its own.
  std::map<std::tuple<Kind, Op, const Type*, const Function*, const Field*, std::vector<Polynomial>>, Polynomial>
      opaque_;
  Jumps breaks_;
  Jumps continues_;
  Jumps returns_;
  Polynomial result_;
  unsigned symbols_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<MemoryUse> memoryUseOf(Function& kernel) {
  try {
    return Interpreter(kernel).use;
  } catch (const GiveUp&) {
    return std::nullopt;
  }
}

}  // namespace cu2cl::analysis
