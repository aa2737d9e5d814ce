// The objects that an address may lie in.
//
// The buffers behind different arguments are taken not to overlap, and so are those behind different pointers in global
// memory, unless the kernel stores pointers there itself.
#pragma once

#include <set>

#include "analysis/lanes/trace.h"

namespace cu2cl::analysis::lanes {

struct Regions {
  bool isAnywhere = false;
  std::set<Symbol> objects;
  std::set<const void*> fields;  ///< Those from which its pointer may have been loaded. Null is for arrays of pointers.

  void add(const Regions& other);
  bool meets(const Regions& other) const;
};

class RegionFinder {
 public:
  explicit RegionFinder(const Trace& trace);

  const Regions& of(const Polynomial& address);

  /// Whether a load gives the same value whenever it is made from one address.
  bool isStable(const Definition& load);
  /// Whether a symbol is a pointer in memory that leads to an object of its own.
  bool isRow(const Definition& definition) const;

 private:
  Regions search(Symbol base) const;

  const Trace& trace_;
  bool storesPointers_ = false;
  std::map<std::optional<Symbol>, Regions> known_;
  std::map<ir::Space, Regions> written_;
};

/// Whether accesses through pointers of these spaces may meet.
bool mayShareSpace(ir::Space first, ir::Space second);

}  // namespace cu2cl::analysis::lanes
