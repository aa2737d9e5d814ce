// Decides which headers are copied, and points `#include`s at the copies.
#pragma once

#include "host/editor.h"
#include "host/rewriter.h"

namespace cu2cl::host {

/// A header's name has no escapes, so one that holds a quote goes between brackets.
std::string includeLine(const std::string& file);

/// Appends the forced includes and the edited main file to `code.source`, and fills `headers` and `userHeaders`. A
/// header is copied if it is edited or leads to one that is; one that is read twice may be edited in two ways.
void writeFiles(const parse::Source& source, const HostOptions& options, TextEdits edits, HostCode& code);

}  // namespace cu2cl::host
