// A picture of a graph, for Graphviz.
#include <iomanip>
#include <sstream>

#include "context/registry.h"
#include "graph/graph.h"

namespace cu2cl::graph {
namespace {

struct Label {
  std::string title;
  std::string parameters;
};

std::string textOf(std::size_t x, std::size_t y, std::size_t z) {
  return "(" + std::to_string(x) + ", " + std::to_string(y) + ", " + std::to_string(z) + ")";
}

Label labelOf(const Empty& /*empty*/) { return {"EMPTY"}; }
Label labelOf(const HostCall& /*call*/) { return {"HOST"}; }
Label labelOf(const EventRecord& /*record*/) { return {"EVENT_RECORD"}; }
Label labelOf(const EventWait& /*wait*/) { return {"EVENT_WAIT"}; }
Label labelOf(const Allocate& allocate) { return {"MEM_ALLOC", std::to_string(allocate.size) + " bytes"}; }
Label labelOf(const Free& /*free*/) { return {"MEM_FREE"}; }
Label labelOf(const Child& /*child*/) { return {"GRAPH"}; }
Label labelOf(const LibraryCall& call) { return {call.name}; }

Label labelOf(const Kernel& kernel) {
  const auto [grid, block] = std::pair(kernel.shape.grid, kernel.shape.block);
  return {runtime::registry().kernelAt(kernel.stub).declared().name,
          "<<<" + textOf(grid.x, grid.y, grid.z) + ", " + textOf(block.x, block.y, block.z) + ", " +
              std::to_string(kernel.shape.dynamicSharedBytes) + ">>>"};
}

Label labelOf(const Copy& copy) {
  return {"MEMCPY", textOf(copy.box.extent.width, copy.box.extent.height, copy.box.extent.depth) + " bytes"};
}

Label labelOf(const Fill& fill) {
  return {"MEMSET", textOf(fill.rows.width, fill.rows.height, 1) + " times " + std::to_string(fill.rows.value)};
}

Label labelOf(const Conditional& conditional) {
  constexpr const char* kTypes[] = {"IF", "WHILE", "SWITCH"};
  return {"CONDITIONAL", kTypes[conditional.type]};
}

std::string nameOf(const Node& node) { return "node_" + std::to_string(runtime::addressOf(node.handle())); }

void write(const Graph& graph, bool withParameters, std::ostream& out) {
  out << "subgraph cluster_" << runtime::addressOf(graph.handle()) << " {\n";
  for (const auto& node : graph.nodes()) {
    const Label label = std::visit([](const auto& operation) { return labelOf(operation); }, node->operation);
    const bool hasMore = withParameters && !label.parameters.empty();
    out << nameOf(*node) << " [label=" << std::quoted(label.title + (hasMore ? " " + label.parameters : "")) << "];\n";
    for (const Node* dependency : node->dependencies) out << nameOf(*dependency) << " -> " << nameOf(*node) << ";\n";
    for (const std::shared_ptr<Graph>& inner : graphsIn(node->operation)) {
      write(*inner, withParameters, out);
      if (!inner->nodes().empty()) out << nameOf(*node) << " -> " << nameOf(*inner->nodes()[0]) << " [style=dashed];\n";
    }
  }
  out << "}\n";
}

}  // namespace

std::string toDot(const Graph& graph, bool withParameters) {
  std::ostringstream out;
  out << "digraph dot {\n";
  write(graph, withParameters, out);
  out << "}\n";
  return out.str();
}

}  // namespace cu2cl::graph
