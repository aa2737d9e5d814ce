#include "ptx/loops.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::ptx {
namespace {

using Kind = ir::Stmt::Kind;

/// Each loop nests the code in it once more, and drivers limit that.
constexpr unsigned kMostLoops = 32;

/// The jumps to the label in a statement that lie in no loop.
void collectJumps(ir::Stmt& stmt, const ir::Label* label, ir::Block& jumps) {
  if (stmt.is(Kind::Goto) && stmt.label == label) jumps.push_back(&stmt);
  if (stmt.isLoop()) return;
  for (ir::Stmt* inner : stmt.body) collectJumps(*inner, label, jumps);
}

bool closeLoop(const ir::Builder& build, ir::Block& block, std::size_t mark) {
  ir::Block jumps;
  std::size_t end = 0;
  for (std::size_t i = mark + 1; i < block.size(); ++i) {
    const std::size_t before = jumps.size();
    collectJumps(*block[i], block[mark]->label, jumps);
    if (jumps.size() > before) end = i + 1;
  }
  if (jumps.empty()) return false;
  for (ir::Stmt* jump : jumps) *jump = {.kind = Kind::Continue};
  ir::Block body(block.begin() + mark + 1, block.begin() + end);
  if (body.back()->is(Kind::Continue)) {
    body.pop_back();
  } else {
    body.push_back(build.stmt(Kind::Break));
  }
  block.erase(block.begin() + mark + 2, block.begin() + end);
  block[mark + 1] = build.stmt(Kind::For, nullptr, std::move(body));
  return true;
}

}  // namespace

void findLoops(const ir::Builder& build, ir::Block& block, llvm::ArrayRef<const ir::Label*> kept) {
  llvm::DenseSet<const ir::Label*> targets;
  auto noteTargets = [&](const ir::Block& part) {
    ir::forEachStmt(part, [&](const ir::Stmt& stmt) {
      if (stmt.is(Kind::Goto)) targets.insert(stmt.label);
    });
  };
  unsigned loops = 0;
  for (std::size_t i = block.size(); i-- > 0 && loops < kMostLoops;) {
    noteTargets({block[i]});
    if (block[i]->is(Kind::Label) && targets.contains(block[i]->label)) loops += closeLoop(build, block, i) ? 1 : 0;
  }
  targets = {kept.begin(), kept.end()};
  noteTargets(block);
  ir::rewriteStmts(block, [&](ir::Stmt& stmt, ir::Block& out) {
    if (!stmt.is(Kind::Label) || targets.contains(stmt.label)) out.push_back(&stmt);
  });
}

}  // namespace cu2cl::ptx
