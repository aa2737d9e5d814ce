#include "launch/assumptions.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <iomanip>
#include <istream>

#include "memory/slab.h"
#include "programs/kernel_definition.h"

namespace cu2cl::runtime {
namespace {

using format::Parameter;

constexpr std::uint64_t kWidestLoad = 16;
constexpr std::uint64_t kMostUnrolledRounds = 64;

bool isBuffer(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::Pointer || parameter.kind == Parameter::Kind::Variable;
}

bool isNumber(const Parameter& parameter) { return parameter.isInteger || parameter.isReal; }

std::string literalOf(const Parameter& number, std::uint64_t bits) {
  if (number.isInteger) return std::to_string(bits) + "UL";
  return number.size == sizeof(float) ? "as_float(" + std::to_string(bits) + "U)"
                                      : "as_double(" + std::to_string(bits) + "UL)";
}

std::string shown(const Parameter& number, std::uint64_t bits) {
  if (number.isInteger) return std::to_string(bits);
  return std::to_string(number.size == sizeof(float) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                     : std::bit_cast<double>(bits));
}

bool writesOnlyItsOwn(const format::Kernel& kernel, std::span<const Address> addresses) {
  std::map<Address, bool> isWritten;  // By allocation.
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    if (!isBuffer(kernel.parameters[i]) || addresses[i] == 0) continue;
    const std::optional<Allocation> memory = addressSpace().touching(addresses[i]);
    // The host may go on filling pinned memory while the kernel runs.
    if (!memory || staysOnHost(*memory)) return false;
    const auto [earlier, isNew] = isWritten.emplace(memory->address, kernel.parameters[i].isWritten);
    if (!isNew && (earlier->second || kernel.parameters[i].isWritten)) return false;
  }
  return true;
}

std::string listed(const std::array<unsigned, 3>& size, const char* separator) {
  return std::to_string(size[0]) + separator + std::to_string(size[1]) + separator + std::to_string(size[2]);
}

std::string macrosFor(const char* prefix, const Assumptions::Shape& shape) {
  std::string options;
  for (const char axis : {'X', 'Y', 'Z'})
    options += std::string(" -D") + prefix + axis + '=' + std::to_string(shape.at(axis - 'X'));
  return options;
}

std::optional<Assumptions::Shape> readShape(std::istream& stream) {
  Assumptions::Shape shape{};
  stream >> shape[0] >> shape[1] >> shape[2];
  return shape == Assumptions::Shape{} ? std::nullopt : std::optional(shape);
}

bool holds(const targets::Constants& all, const targets::Constants::value_type& one) {
  const auto found = all.find(one.first);
  return found != all.end() && (found->second == one.second || *found->second == *one.second);
}

}  // namespace

Assumptions::Assumptions(const format::Kernel& kernel, const LaunchValues& launch) : Assumptions(kernel) {
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    if (isBuffer(parameter) && launch.addresses[i] % kWidestLoad == 0) values_[i] = kWidestLoad;
    if (isNumber(parameter)) std::memcpy(&values_[i].emplace(0), launch.arguments[i], parameter.size);
    if (parameter.boundsUnrolling && values_[i] > kMostUnrolledRounds) values_[i].reset();
    if (!parameter.isConstant || !launch.variables) continue;
    if (const auto bytes = launch.variables->of(parameter.variable)) constants_.emplace(i, bytes);
  }
  if (launch.grid) grid_ = {launch.grid->x, launch.grid->y, launch.grid->z};
  block_ = {launch.block.x, launch.block.y, launch.block.z};
  const bool mayRestrict = std::ranges::any_of(kernel.parameters, &Parameter::mayBeRestrict);
  writesOnlyItsOwn_ = mayRestrict && writesOnlyItsOwn(kernel, launch.addresses);
}

std::optional<Assumptions> Assumptions::read(const format::Kernel& kernel, std::istream& stream) {
  Assumptions assumptions(kernel);
  for (Fact& fact : assumptions.values_) {
    std::string word;
    stream >> word;
    if (word != "-") std::from_chars(word.data(), word.data() + word.size(), fact.emplace());
  }
  assumptions.grid_ = readShape(stream);
  assumptions.block_ = readShape(stream);
  std::size_t count = 0;
  stream >> assumptions.writesOnlyItsOwn_ >> count;
  for (std::size_t parameter = 0; count-- > 0 && stream >> parameter;) {
    std::string bytes;
    stream >> std::quoted(bytes);
    assumptions.constants_.emplace(parameter, std::make_shared<const std::string>(std::move(bytes)));
  }
  return stream ? std::optional(assumptions) : std::nullopt;
}

void Assumptions::write(std::ostream& stream) const {
  for (const Fact& fact : values_) stream << ' ' << (fact ? std::to_string(*fact) : "-");
  for (const std::optional<Shape>& shape : {grid_, block_}) stream << ' ' << listed(shape.value_or(Shape{}), " ");
  stream << ' ' << writesOnlyItsOwn_ << ' ' << constants_.size();
  for (const auto& [parameter, bytes] : constants_) stream << ' ' << parameter << ' ' << std::quoted(*bytes);
}

bool Assumptions::imply(const Assumptions& others) const {
  const auto implies = [](const auto& own, const auto& other) { return !other || own == other; };
  return std::ranges::equal(values_, others.values_, implies) && implies(grid_, others.grid_) &&
         implies(block_, others.block_) && implies(writesOnlyItsOwn_, others.writesOnlyItsOwn_) &&
         std::ranges::all_of(others.constants_, [&](const auto& constant) { return holds(constants_, constant); });
}

void Assumptions::keepOnlyThoseOf(const Assumptions& others) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] != others.values_[i]) values_[i].reset();
  }
  std::erase_if(constants_, [&](const auto& constant) { return !holds(others.constants_, constant); });
  if (grid_ != others.grid_) grid_.reset();
  if (block_ != others.block_) block_.reset();
  writesOnlyItsOwn_ &= others.writesOnlyItsOwn_;
}

ProgramSource Assumptions::applyTo(ProgramSource program, const std::string& entry, bool isInLanes) const {
  KernelDefinition definition(program.text, entry);
  program.options += " -DCU2CL_SPECIAL";
  if (block_ && !isInLanes) {
    definition.addAttribute("__attribute__((reqd_work_group_size(" + listed(*block_, ", ") + "))) ");
    program.options += macrosFor("CU2CL_FIXED_", *block_);
  }
  if (grid_) program.options += macrosFor("CU2CL_GRID_", *grid_);
  for (std::size_t i = 0; i < kernel_->parameters.size(); ++i) {
    const Parameter& parameter = kernel_->parameters[i];
    const std::string_view declaration = definition.parameter(parameter.name);
    if (declaration.empty()) continue;
    const char* name = &declaration.back() + 1 - parameter.name.size();
    if (isRestrict(parameter)) definition.insert(name, "restrict ");
    const Fact fact = values_[i];
    if (!fact) continue;
    if (isNumber(parameter)) {
      definition.insert(name, "cu_given_");
      definition.addStatements(' ' + std::string(declaration) + " = " + literalOf(parameter, *fact) + ';');
    } else {
      definition.insert(&declaration.front(), "__attribute__((align_value(" + std::to_string(*fact) + "))) ");
    }
  }
  program.text = definition.editedText();
  return program;
}

std::string Assumptions::describe() const {
  std::string text;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  for (std::size_t i = 0; i < kernel_->parameters.size(); ++i) {
    const Parameter& parameter = kernel_->parameters[i];
    if (const Fact fact = values_[i]; fact && isNumber(parameter))
      add(parameter.name + " = " + shown(parameter, *fact));
    if (isRestrict(parameter)) add("restrict " + parameter.name);
  }
  if (grid_) add("grid " + listed(*grid_, "x"));
  if (block_) add("block " + listed(*block_, "x"));
  return text;
}

}  // namespace cu2cl::runtime
