// The IR: typed C-like trees with structured control flow.
//
// - Expressions mean what they do in C, and their operands run from left to right; an assignment's right side runs
//   first. Every conversion is a `Cast`, so the operands of an arithmetic operator have one type.
// - Nothing of C++ is left: references are pointers, methods are functions, and destructors are calls.
// - A node has one parent, since passes edit in place. The module owns all nodes.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "format/forms.h"
#include "format/primitives.h"
#include "ir/audience.h"
#include "ir/type.h"

namespace cu2cl::ir {

using format::Role;

struct Expr;
struct Function;
struct Stmt;
using Block = std::vector<Stmt*>;

struct Location {
  std::uint32_t file = 0;    ///< An index into `Module::files`.
  std::uint32_t line = 0;    ///< 0 for generated code.
  std::uint32_t handle = 0;  ///< The front end's own name for the place, for diagnostics.
};

/// A stretch of a source, by the front end's own names for its ends.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  auto operator<=>(const Span&) const = default;
};

/// One use of a macro of the user's that takes arguments.
struct MacroUse {
  std::string name;
  std::vector<std::string> parameters;
  std::vector<Span> arguments;
};

enum class Storage : std::uint8_t {
  Private,
  Shared,
  DynamicShared,
  Device,    ///< Memory that the shim owns.
  ReadOnly,  ///< The same, and no kernel writes it.
  Output,    ///< The buffer behind `printf` and traps.
  Heap,      ///< The memory behind `malloc`.
  Checks,    ///< What the checks of a launch share.
};

struct Variable {
  std::string name;
  const Type* type = nullptr;
  Storage storage = Storage::Private;
  std::uint64_t alignment = 0;  ///< If stricter than its type's.
  bool isConst = false;
  bool isVolatile = false;
  bool isProgramCounter = false;  ///< Of a state machine. The support library qualifies it as each driver needs.
  bool isRestrict = false;
  std::vector<Expr*> extents;           ///< An array's bounds, which keep the names that the user gave them.
  std::uint32_t dataIndex = 0;          ///< For `Device` and `ReadOnly`: its place in the module's description.
  const Variable* standsFor = nullptr;  ///< For a hidden parameter: the variable whose address it carries.
  std::string symbol;                   ///< What other modules know it by, if they can.
};

struct Label {
  std::string name;
};

enum class Op : std::uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  LogicalAnd,
  LogicalOr,
  Comma,
  Negate,
  Not,
  Complement,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
};

inline bool isComparison(Op op) { return op >= Op::Equal && op <= Op::GreaterEqual; }
inline bool isLogical(Op op) { return op == Op::LogicalAnd || op == Op::LogicalOr; }
inline bool isShift(Op op) { return op == Op::ShiftLeft || op == Op::ShiftRight; }
inline bool isStep(Op op) { return op >= Op::PreIncrement; }

/// The operator as C writes it.
const char* spelling(Op op);

struct Expr {
  enum class Kind : std::uint8_t {
    Literal,  ///< `integer` or `real`; a null pointer is 0. `text` is the name of the constant, if it had one.
    String,   ///< `text`, in OpenCL's constant space. Only primitives take one.
    Variable,
    Member,  ///< `field` of operand 0.
    Index,   ///< Operand 0 is an array or a pointer.
    Deref,
    AddressOf,
    Unary,
    Binary,
    Assign,  ///< Compound unless `op` is `None`.
    Select,
    Cast,
    Rebase,  ///< Operand 0 moved by operand 1 bytes to another view of the same object, such as a base class.
    Call,
    Aggregate,  ///< The leading elements or stored fields, or a union's `field`; the rest is zero.
  };

  Kind kind = Kind::Literal;
  const Type* type = nullptr;
  std::vector<Expr*> operands;
  Op op = Op::None;
  bool isImplicit = false;  ///< A cast that C makes unasked.
  bool isHex = false;
  std::int64_t integer = 0;
  double real = 0;
  std::string text;
  Variable* variable = nullptr;
  const Field* field = nullptr;
  Function* callee = nullptr;
  Span span;  ///< If it is all of a `MacroUse`, or of an argument of one.

  bool is(Kind other) const { return kind == other; }
  bool is(Kind other, Op otherOp) const { return kind == other && op == otherOp; }
};

struct Assembly {
  std::string text;
  std::vector<std::string> constraints;  ///< One per operand, outputs first.
  unsigned outputs = 0;
  bool isVolatile = false;
  bool clobbersMemory = false;
};

/// The user's comments and spacing around a statement or function.
struct Remarks {
  std::vector<std::string> before;
  std::string after;
  bool blankLineBefore = false;
};

struct Stmt {
  enum class Kind : std::uint8_t {
    Scope,     ///< `body`
    Declare,   ///< `variable`, with `value` if it has one
    Evaluate,  ///< `value`
    If,        ///< `value`, `body`, `otherwise`
    For,       ///< `setup` (at most one statement), `value`, `step`, `body`; all are optional
    While,     ///< `value`, `body`
    DoWhile,   ///< `body`, `value`
    Switch,    ///< `value`, `body`
    Case,      ///< `value`, or none for the default. It marks a place, as `Label` does.
    Label,
    Goto,
    Break,
    Continue,
    Return,  ///< `value`, if any
    Asm,     ///< `assembly`, `operands`
  };

  Kind kind = Kind::Scope;
  Location location;
  Remarks remarks;
  Variable* variable = nullptr;
  Label* label = nullptr;
  Expr* value = nullptr;
  Expr* step = nullptr;
  Block setup;
  Block body;
  Block otherwise;
  std::optional<unsigned> unroll;  ///< 0 asks for full unrolling.
  bool isOverLanes = false;        ///< A `While` whose `value` is a macro that stands for the head of a loop.
  const Assembly* assembly = nullptr;
  std::vector<Expr*> operands;

  bool is(Kind other) const { return kind == other; }
  bool isLoop() const { return kind == Kind::For || kind == Kind::While || kind == Kind::DoWhile; }
};

/// The class of a function that OpenCL or the support library defines. Its row in the table of primitives says more.
enum class Primitive : std::uint8_t {
  None,
  Pure,         ///< The result depends on the arguments alone, and is the same throughout a block.
  ThreadIndex,  ///< Has no effect, and differs between threads.
  Effect,
  Atomic,  ///< Never takes a private pointer.
  Barrier,
  Warp,
};

enum class Inlining : std::uint8_t { Default, Always, Never };

/// What a device must have for a kernel's plain form to be right.
enum class Threading : std::uint8_t {
  WorkGroups,
  Warps,               ///< Their lanes run in step, and a barrier does not wait for threads that have returned.
  IndependentThreads,  ///< As from compute capability 7.0 on.
};

/// What the runtime may tell the driver when it specialises a kernel.
struct MemoryUse {
  std::set<const Variable*> written;  ///< The parameters through which it may write.
  /// It uses global memory that was not traced to a parameter, or it may hear from other blocks: by a fence, a volatile
  /// access or the result of an atomic.
  bool isOpen = false;
  /// Its threads may order their accesses: by a barrier, a warp operation, an atomic or a volatile access.
  bool synchronizes = false;
};

/// Two accesses, which two lanes of a warp may make to one place with no barrier between.
struct LaneRace {
  Location earlier;
  Location later;
};

/// Why a kernel needs threads that run on their own.
struct LockstepObstacle {
  enum Kind : std::uint8_t { NamedBarrier, WaitsApart, SpinInWave, Untraced, Overtaking };
  Kind kind = Untraced;
  Location location;
};

/// What the analysis of lanes finds in a kernel.
struct LaneFacts {
  format::LaneRaces verdict = format::LaneRaces::None;
  std::vector<LaneRace> races;  ///< One for each line of a later access.
  /// Absent if a compiler that knew more than nvcc might reorder accesses that race.
  std::optional<MemoryUse> memory;
  std::optional<LockstepObstacle> lockstepObstacle;
  std::optional<LockstepObstacle> blockObstacle;  ///< The same, if a whole block runs in step.
  bool spins = false;
  bool barriersAreUniform = false;  ///< All threads of a block come to each barrier, or none does.
  bool multipliesInUnison = false;  ///< All threads of a block come to each product of matrices together.
  bool hidesFragments = false;      ///< It cannot tell which lane holds which element of a `wmma` fragment.
  bool mergesBlocks = false;        ///< In its lane form, `threadIdx.z` numbers neighbouring blocks.
};

/// The pointers that may point at objects of any type.
struct Aliasing {
  std::set<const Type*> scalars;  ///< Those to these types,
  bool pointers = false;          ///< and those to pointers.

  void add(const Aliasing& other);
};

/// What `addChecks` has put into a kernel.
struct Checks {
  std::vector<Location> sites;      ///< By the numbers that the checks report.
  std::uint32_t sharedGranule = 0;  ///< The bytes of shared memory that are watched as one; 0 if none are.
  std::uint32_t sharedPadding = 0;  ///< What its shared variables have grown by.
};

struct Function {
  std::string name;
  std::size_t stemLength = 0;  ///< Of the name without the types that tell overloads apart; 0 if it has none.
  const Type* result = nullptr;
  std::vector<Variable*> parameters;  ///< Primitives declare none, and take what they are given.
  Block body;
  Primitive primitive = Primitive::None;
  const format::Primitive* row = nullptr;  ///< Of a primitive, in their table.
  Inlining inlining = Inlining::Default;
  bool isKernel = false;
  bool isLibrary = false;  ///< From a system header: the reader has no use for its name.
  std::uint32_t maxThreads = 0;
  std::uint32_t minBlocks = 0;
  bool waits = false;  ///< A kernel's threads wait for each other, so it needs a `scheduledForm` on some devices.
  Threading needs = Threading::WorkGroups;
  std::uint32_t branchesWithBarriers = 0;
  LaneFacts lanes;
  Aliasing aliasing;  ///< In a kernel and all that it reaches.
  Checks checks;
  /// The twin of a kernel that waits, for a device that lacks what it needs or whose work-groups are too small.
  Function* scheduledForm = nullptr;
  /// The twin of a kernel with races between lanes, for a device whose compiler must be told where they meet.
  Function* lockstepForm = nullptr;
  /// What a device with sub-groups runs of a kernel that needs warps: the kernel itself, its `lockstepForm`, or a twin
  /// in which all threads come to each barrier.
  Function* subGroupForm = nullptr;
  /// The twin, of a kernel or of one of its forms, that computes with `double` in software.
  Function* softDoubleForm = nullptr;
  /// The twin in which one work-item runs a whole block, for CPUs.
  Function* laneForm = nullptr;
  Location location;
  Remarks remarks;
  std::string symbol;  ///< What other modules know it by, if they can.

  /// All of those, each once.
  std::vector<Function*> twins() const;
  bool isPrimitive() const { return primitive != Primitive::None; }
  Role role() const { return row != nullptr ? row->role : Role::Other; }
  bool isWait() const { return primitive == Primitive::Barrier || primitive == Primitive::Warp; }
};

class Module {
 public:
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  std::vector<Function*> kernels;  ///< The roots: what they do not reach is not part of the program.
  std::vector<std::string> files;
  std::map<Span, MacroUse> macroUses;
  bool contracts = true;  ///< A product and a sum may be fused.
  format::Forms forms;    ///< Those that the passes are to make.
  Audience audience = Audience::Driver;
  bool isForDebugger = false;

  const Type* intern(const Type& type) { return &*types_.insert(type).first; }
  Record* add(Record record) { return &records_.emplace_back(std::move(record)); }
  Variable* add(Variable variable) { return &variables_.emplace_back(std::move(variable)); }
  Label* add(Label label) { return &labels_.emplace_back(std::move(label)); }
  Expr* add(Expr expr) { return &exprs_.emplace_back(std::move(expr)); }
  Assembly* add(Assembly assembly) { return &assemblies_.emplace_back(std::move(assembly)); }
  Stmt* add(Stmt stmt) { return &stmts_.emplace_back(std::move(stmt)); }
  Function* add(Function function) { return &functions_.emplace_back(std::move(function)); }

  Function* primitive(const std::string& name, Primitive kind, const Type* result);

  /// The one variable of `Storage::Output` or `Storage::Heap`.
  Variable* service(Storage storage);

  /// A record that the support library defines under this name.
  const Type* libraryType(const std::string& name);

  std::deque<Record>& records() { return records_; }

 private:
  std::set<Type> types_;
  std::deque<Record> records_;
  std::deque<Variable> variables_;
  std::deque<Label> labels_;
  std::deque<Expr> exprs_;
  std::deque<Assembly> assemblies_;
  std::deque<Stmt> stmts_;
  std::deque<Function> functions_;
  std::vector<Function*> primitives_;
  std::vector<Variable*> services_;
  std::vector<const Type*> libraryTypes_;
};

}  // namespace cu2cl::ir
