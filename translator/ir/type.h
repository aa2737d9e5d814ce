// The IR's types. They are interned in a module, so equal types are equal pointers.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <string>

namespace cu2cl::ir {

struct Record;

enum class Space : std::uint8_t {
  Unknown,  ///< Not yet inferred.
  Global,
  Shared,
  Private,
  Any,      ///< Known only at run time: 64 bits that carry a tag.
  Generic,  ///< The driver's own pointer into any space. It lives only for one access through a pointer of `Any`.
};

struct Type {
  enum class Kind : std::uint8_t { Void, Bool, Int, Float, Pointer, Array, Record };

  Kind kind = Kind::Void;
  unsigned bits = 0;
  bool isSigned = false;
  const Type* element = nullptr;  ///< Of a pointer or an array.
  std::uint64_t count = 0;
  Space space = Space::Unknown;
  bool toConst = false;
  bool toVolatile = false;
  Record* record = nullptr;

  auto operator<=>(const Type&) const = default;

  bool isVoid() const { return kind == Kind::Void; }
  bool isBool() const { return kind == Kind::Bool; }
  bool isInt() const { return kind == Kind::Int; }
  bool isFloat() const { return kind == Kind::Float; }
  bool isPointer() const { return kind == Kind::Pointer; }
  bool isArray() const { return kind == Kind::Array; }
  bool isRecord() const { return kind == Kind::Record; }
  bool isArithmetic() const { return isBool() || isInt() || isFloat(); }
  bool isScalar() const { return isArithmetic() || isPointer(); }

  /// What remains when all array extents are taken off.
  const Type* innermost() const { return isArray() ? element->innermost() : this; }
  std::uint64_t size() const;
  std::uint64_t alignment() const;
  bool holdsPointers() const;
};

/// What OpenCL C calls a number's type, or `void`.
std::string scalarName(const Type& type);

struct Field {
  enum class Role : std::uint8_t {
    Data,
    Base,
    Overlaid,  ///< A base or member that takes no room of its own. It is not printed, and is reached by `Rebase`.
    Padding,
  };
  std::string name;
  const Type* type = nullptr;
  std::uint64_t offset = 0;
  Role role = Role::Data;
  bool isVolatile = false;
  std::uint64_t alignment = 0;  ///< If stricter than its type's.
};

/// A struct or union with the host's exact layout: padding is spelled out wherever C's own would differ.
struct Record {
  std::string name;
  std::deque<Field> fields;
  std::uint64_t size = 1;
  std::uint64_t alignment = 1;
  bool isUnion = false;
  bool isPacked = false;
  bool isBase = false;     ///< A pointer to it may be cast down to a larger object.
  bool isLibrary = false;  ///< The support library defines it.
  bool mayAlias = false;
  bool isOpaque = false;  ///< The source only declares it.
};

}  // namespace cu2cl::ir
