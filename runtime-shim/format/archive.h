// Version 2 of the module format: a source's device code before the passes, from which each kernel is translated when a
// program first uses it. docs/formats.md has the layout.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/description.h"
#include "format/forms.h"

namespace cu2cl::format {

/// A module of one kernel, as the three texts of version 1.
struct Translation {
  std::string description;
  std::string source;
  std::string scheduledSource;
};

/// Any number of threads may read one. Damage is a `std::runtime_error`.
class Archive {
 public:
  virtual ~Archive() = default;

  /// It has no kernels and no lines.
  virtual const Description& description() const = 0;
  virtual std::span<const std::string> kernelKeys() const = 0;
  /// What is known of a kernel before the passes: its names, its place, its own parameters and any error.
  virtual Kernel declaration(std::size_t kernel) const = 0;

  /// Differs wherever `translate` may, in this release or another.
  virtual std::string identityOf(std::size_t kernel, Forms forms) const = 0;
  /// Needs a large stack, the "C" locale and the default floating-point environment. The description has a blank
  /// variable for each of the archive's.
  virtual Translation translate(std::size_t kernel, Forms forms) const = 0;
};

// The translator's pipeline defines these. A runtime that is built without it can open no archive.

bool opensArchives();

/// The bytes must outlive the result.
std::unique_ptr<Archive> openArchive(std::string_view bytes);

/// The whole archives in the bytes of an object, a library or a program.
std::vector<std::string_view> archivesIn(std::string_view file);

}  // namespace cu2cl::format
