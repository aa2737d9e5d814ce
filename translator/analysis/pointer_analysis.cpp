#include "analysis/pointer_analysis.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Expr::Kind;
using Node = PointerGraph::Node;
constexpr Node kNone = PointerGraph::kNone;

/// Whether an object of the type needs a node. A base class may lead to the pointers of a derived one.
bool isTracked(const Type* type) {
  type = type->innermost();
  return type->holdsPointers() || (type->isRecord() && type->record->isBase);
}

bool sameLayout(const Type* a, const Type* b) {
  a = a->innermost();
  b = b->innermost();
  return a->isPointer() && b->isPointer() ? sameLayout(a->element, b->element) : a == b;
}

/// Whether the record's first member, or that one's first member and so on, has the type.
bool startsWith(const Record& record, const Type* type) {
  return llvm::any_of(record.fields, [&](const Field& field) {
    const Type* member = field.type->innermost();
    return field.offset == 0 && (sameLayout(member, type) || (member->isRecord() && startsWith(*member->record, type)));
  });
}

/// Whether a cast to the record starts from the address of a member: of the first, or of any, as `container_of` does.
bool leavesMember(const Expr& operand, const Record& record) {
  if (operand.is(Kind::Binary, Op::Subtract)) return true;
  if (operand.type->isPointer() && startsWith(record, operand.type->element)) return true;
  return operand.is(Kind::Cast) && leavesMember(*operand.operands[0], record);
}

/// Whether the member is a pointer, and the one after it is another of its kind.
bool startsRunOfPointers(const Expr& member) {
  if (!member.is(Kind::Member) || !member.type->isPointer()) return false;
  return llvm::any_of(member.operands[0]->type->record->fields, [&](const Field& other) {
    return other.offset == member.field->offset + member.type->size() && sameLayout(other.type, member.type);
  });
}

/// The record whose other members the expression reaches from the address of one, as `(&pair.first)[i]` does, or null.
const Record* enteredFromMember(const Expr& expr) {
  if (expr.is(Kind::Cast) && expr.type->isPointer() && expr.type->element->isRecord()) {
    const Record* record = expr.type->element->record;
    return leavesMember(*expr.operands[0], *record) ? record : nullptr;
  }
  if (expr.is(Kind::AddressOf) && startsRunOfPointers(*expr.operands[0]))
    return expr.operands[0]->operands[0]->type->record;
  const bool steps = expr.is(Kind::Index) || expr.is(Kind::Binary, Op::Add) || expr.is(Kind::Binary, Op::Subtract);
  if (!steps || !expr.operands[0]->is(Kind::AddressOf)) return nullptr;
  const Expr& member = *expr.operands[0]->operands[0];
  return member.is(Kind::Member) && member.type->holdsPointers() ? member.operands[0]->type->record : nullptr;
}

/// The records whose members cannot be told apart.
llvm::DenseSet<const Record*> untrackedRecords(const std::vector<Function*>& functions) {
  llvm::DenseSet<const Record*> records;
  for (const Function* function : functions) {
    forEachExpr(function->body, [&](Expr* expr) {
      if (const Record* record = enteredFromMember(*expr)) records.insert(record);
    });
  }
  return records;
}

class Analyzer {
 public:
  Analyzer(std::map<const Function*, PointerFacts>& all, const llvm::DenseSet<const Record*>& untracked,
           const Function& function)
      : all_(all), untracked_(untracked), function_(function), facts_(all[&function]), graph_(facts_.graph) {}

  void run() {
    facts_.result = nodeFor(function_.result);
    std::vector<Node> roots;
    for (Variable* parameter : function_.parameters) {
      roots.push_back(nodeOf(*parameter));
      if (function_.isKernel) assign(roots.back(), parameter->type, fromHost(parameter->type));
    }
    forEachStmt(function_.body, [&](Stmt& stmt) { visit(stmt); });

    roots.push_back(facts_.result);
    facts_.visible = graph_.reachableFrom(roots);
    facts_.summary = graph_.restrictedTo(facts_.visible);
    for (const Node root : roots) {
      facts_.summaryParameters.push_back(
          root == kNone ? kNone
                        : static_cast<Node>(llvm::find(facts_.visible, graph_.find(root)) - facts_.visible.begin()));
    }
    facts_.summaryResult = facts_.summaryParameters.back();
    facts_.summaryParameters.pop_back();
  }

 private:
  /// A pointer and the object that it points to. For a place, that is its address; a record's value is just its object.
  struct Value {
    Node pointer = kNone;
    Node object = kNone;
  };

  Node nodeFor(const Type* type) { return isTracked(type) ? graph_.add() : kNone; }

  Node nodeOf(Variable& variable) {
    const auto [entry, isNew] = facts_.variables.try_emplace(&variable, kNone);
    if (isNew) entry->second = nodeFor(variable.type);
    return entry->second;
  }

  Value fromHost(const Type* type) {
    if (!type->isPointer()) return {kNone, isTracked(type) ? graph_.outside() : kNone};
    return {graph_.add(setOf(type->space)), isTracked(type->element) ? graph_.outside() : kNone};
  }

  Value read(Node node, const Type* type) {
    if (!type->isPointer()) return {kNone, node};
    return {node, isTracked(type->element) ? graph_.child(node, nullptr) : kNone};
  }

  void assign(Node node, const Type* type, Value value) {
    if (node == kNone || !type->holdsPointers()) return;
    if (!type->isPointer()) return graph_.merge(node, value.object);
    graph_.flow(value.pointer, node);
    if (value.object != kNone) graph_.merge(graph_.child(node, nullptr), value.object);
  }

  /// The object's pointers may from now on be read or written as other types, integers among them.
  Node expose(Node object) {
    if (object == kNone) return kNone;
    graph_.merge(graph_.outside(), object);
    graph_.flow(graph_.integers(), graph_.outside());
    return graph_.outside();
  }

  Node exposedObject(const Type* type) { return isTracked(type) ? expose(graph_.add()) : kNone; }

  void visit(Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Declare) && stmt.value != nullptr) {
      const Value initial = valueOf(*stmt.value);
      assign(nodeOf(*stmt.variable), stmt.variable->type, initial);
    } else if (stmt.is(Stmt::Kind::Return) && stmt.value != nullptr) {
      assign(facts_.result, function_.result, valueOf(*stmt.value));
    } else {
      if (stmt.variable != nullptr) nodeOf(*stmt.variable);
      forEachRoot(stmt, [&](Expr* root) { valueOf(*root); });
    }
  }

  Node fieldOf(Node object, const Record& record, const Field& field) {
    if (!isTracked(field.type)) return kNone;
    if (field.type->holdsPointers() && (record.isUnion || untracked_.contains(&record))) return expose(object);
    return field.role == Field::Role::Data ? graph_.child(object, &field) : object;
  }

  Value addressOf(const Expr& place) {
    Value result;
    if (place.is(Kind::Variable)) {
      result = {graph_.add(setOf(spaceOf(place.variable->storage))), nodeOf(*place.variable)};
    } else if (isPart(place)) {
      result = addressOf(*place.operands[0]);
      if (place.is(Kind::Member))
        result.object = fieldOf(result.object, *place.operands[0]->type->record, *place.field);
    } else {
      result = valueOf(isIndirect(place) ? *place.operands[0] : place);
    }
    if (place.is(Kind::Index)) valueOf(*place.operands[1]);
    // Only a null pointer, or a cast down from an unrelated object, leads nowhere.
    if (result.object == kNone && place.type->holdsPointers()) result.object = graph_.add();
    if (place.type->isPointer()) facts_.exprs[&place] = result.object;
    return result;
  }

  Value valueOf(const Expr& expr) {
    const Value value = evaluate(expr);
    if (expr.type->isPointer()) facts_.exprs[&expr] = value.pointer;
    return value;
  }

  Value evaluate(const Expr& expr) {
    if (expr.is(Kind::Variable) || isPart(expr) || isIndirect(expr)) return read(addressOf(expr).object, expr.type);
    switch (expr.kind) {
    case Kind::Literal: return {expr.type->isPointer() ? graph_.add(kNull) : kNone};
    case Kind::AddressOf: return addressOf(*expr.operands[0]);
    case Kind::Assign: {
      const Value value = valueOf(*expr.operands[1]);
      const Node target = addressOf(*expr.operands[0]).object;
      if (expr.op == Op::None) assign(target, expr.type, value);
      return read(target, expr.type);
    }
    case Kind::Select: {
      valueOf(*expr.operands[0]);
      const Node either = nodeFor(expr.type);
      for (const Expr* arm : llvm::drop_begin(expr.operands)) assign(either, expr.type, valueOf(*arm));
      return read(either, expr.type);
    }
    case Kind::Cast: return evaluateCast(expr);
    case Kind::Call: return expr.callee->isPrimitive() ? evaluatePrimitive(expr) : evaluateCall(expr);
    case Kind::Aggregate: return evaluateAggregate(expr);
    default: break;
    }
    Value passedOn;
    for (const Expr* operand : expr.operands) {
      const Value value = valueOf(*operand);
      if (operand->type->isPointer() || expr.op == Op::Comma) passedOn = value;
    }
    if (expr.is(Kind::Rebase) && !isTracked(expr.type->element)) passedOn.object = kNone;
    return expr.type->isArithmetic() ? Value{} : passedOn;
  }

  Value evaluateCast(const Expr& cast) {
    const Type* from = cast.operands[0]->type;
    const Value operand = valueOf(*cast.operands[0]);
    if (from->isPointer() && cast.type->isPointer() && sameLayout(from->element, cast.type->element)) return operand;
    if (cast.type->isBool() || cast.type->isVoid()) return {};
    if (from->isPointer()) expose(operand.object);
    if (cast.type->isPointer())
      return {from->isPointer() ? operand.pointer : graph_.integers(), exposedObject(cast.type->element)};
    if (from->isPointer()) graph_.flow(operand.pointer, graph_.integers());
    return {};
  }

  Value evaluatePrimitive(const Expr& call) {
    for (const Expr* argument : call.operands) {
      const Value value = valueOf(*argument);
      if (!argument->type->isPointer()) continue;
      expose(value.object);
      // With no effect, all that it can do with a pointer is to give its address back.
      if (call.callee->primitive == Primitive::Pure && call.type->size() > 1)
        graph_.flow(value.pointer, graph_.integers());
    }
    if (!call.type->isPointer()) return {};
    return {graph_.add(call.type->space == Space::Shared ? kShared : kGlobal), exposedObject(call.type->element)};
  }

  Value evaluateCall(const Expr& call) {
    const PointerFacts& callee = all_.at(call.callee);
    const Node first = graph_.include(callee.summary);
    facts_.calls[&call] = first;
    auto here = [&](Node node) { return node == kNone ? kNone : first + node; };
    for (const auto [argument, parameter] : llvm::zip_equal(call.operands, callee.summaryParameters)) {
      assign(here(parameter), argument->type, valueOf(*argument));
    }
    return read(here(callee.summaryResult), call.type);
  }

  Value evaluateAggregate(const Expr& aggregate) {
    const Type* type = aggregate.type;
    const Node object = nodeFor(type);
    for (const auto [index, part] : llvm::enumerate(aggregate.operands)) {
      const Node destination =
          type->isArray() ? object : fieldOf(object, *type->record, *fieldOfPart(aggregate, index));
      facts_.destinations[part] = destination;
      assign(destination, part->type, valueOf(*part));
    }
    if (type->isArray()) {
      if (aggregate.operands.size() < type->count) fillWithNull(object, type);
    } else if (aggregate.operands.empty()) {
      fillWithNull(object, type);
    } else if (!type->record->isUnion) {
      const std::vector<const Field*> fields = storedFields(*type->record);
      for (const Field* field : llvm::drop_begin(fields, aggregate.operands.size()))
        fillWithNull(fieldOf(object, *type->record, *field), field->type);
    }
    return {kNone, object};
  }

  void fillWithNull(Node object, const Type* type) {
    type = type->innermost();
    if (object == kNone || !type->holdsPointers()) return;
    if (type->isPointer()) return graph_.flow(graph_.add(kNull), object);
    for (const Field& field : type->record->fields) fillWithNull(fieldOf(object, *type->record, field), field.type);
  }

  const std::map<const Function*, PointerFacts>& all_;
  const llvm::DenseSet<const Record*>& untracked_;
  const Function& function_;
  PointerFacts& facts_;
  PointerGraph& graph_;
};

}  // namespace

std::map<const Function*, PointerFacts> analyzePointers(const Module& module) {
  const std::vector<Function*> functions = functionsOf(module);
  const llvm::DenseSet<const Record*> untracked = untrackedRecords(functions);
  std::map<const Function*, PointerFacts> facts;
  for (const Function* function : functions) Analyzer(facts, untracked, *function).run();
  return facts;
}

}  // namespace cu2cl::analysis
