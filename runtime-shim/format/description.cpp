#include "format/description.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cu2cl::format {
namespace {

using Json = nlohmann::ordered_json;

// In the order of the enumerators.
constexpr std::array<std::string_view, 7> kKindNames = {"value",  "pointer", "variable", "dynamicShared",
                                                        "output", "heap",    "checks"};
constexpr std::array<std::string_view, 10> kFeatureNames = {
    "double",        "inlinePtx", "storedPointers", "children",       "dynamicSharedSize",
    "systemAtomics", "matrices",  "realAtomics",    "taggedPointers", "fences"};
constexpr std::array<std::string_view, 3> kVerdictNames = {"none", "found", "unknown"};

// Each record lists its members once, for both the writer and the reader. Members with default values are left out.

void visitMembers(Parameter& parameter, auto&& visit) {
  visit("name", parameter.name);
  visit("kind", parameter.kind);
  visit("size", parameter.size);
  visit("variable", parameter.variable);
  visit("alignment", parameter.alignment);
  visit("isInteger", parameter.isInteger);
  visit("boundsUnrolling", parameter.boundsUnrolling);
  visit("isReal", parameter.isReal);
  visit("isWritten", parameter.isWritten);
  visit("isConstant", parameter.isConstant);
  visit("mayBeRestrict", parameter.mayBeRestrict);
}

void visitMembers(SoftDoubleForm& form, auto&& visit) {
  visit("entry", form.entry);
  visit("softEntry", form.softEntry);
}

void visitMembers(Kernel& kernel, auto&& visit) {
  visit("name", kernel.name);
  visit("key", kernel.key);
  visit("location", kernel.location);
  visit("entry", kernel.entry);
  visit("signature", kernel.signature);
  visit("scheduledEntry", kernel.scheduledEntry);
  visit("foldingEntry", kernel.foldingEntry);
  visit("suitsLockstep", kernel.suitsLockstep);
  visit("lockstepObstacle", kernel.lockstepObstacle);
  visit("lockstepEntry", kernel.lockstepEntry);
  visit("subGroupEntry", kernel.subGroupEntry);
  visit("softDoubleForms", kernel.softDoubleForms);
  visit("laneEntry", kernel.laneEntry);
  visit("laneObstacle", kernel.laneObstacle);
  visit("laneBytes", kernel.laneBytes);
  visit("mergesBlocks", kernel.mergesBlocks);
  visit("multipliesInUnison", kernel.multipliesInUnison);
  visit("hidesFragments", kernel.hidesFragments);
  visit("spins", kernel.spins);
  visit("confinesPointers", kernel.confinesPointers);
  visit("maySpecialize", kernel.maySpecialize);
  visit("mayShareGroup", kernel.mayShareGroup);
  visit("laneRaces", kernel.laneRaces);
  visit("racingLines", kernel.racingLines);
  visit("parameters", kernel.parameters);
  visit("scheduledParameters", kernel.scheduledParameters);
  visit("features", kernel.features);
  visit("staticSharedBytes", kernel.staticSharedBytes);
  visit("privateBytes", kernel.privateBytes);
  visit("callStacks", kernel.callStacks);
  visit("branchesWithBarriers", kernel.branchesWithBarriers);
  visit("maxThreads", kernel.maxThreads);
  visit("minBlocks", kernel.minBlocks);
  visit("checkedLines", kernel.checkedLines);
  visit("checkedGranule", kernel.checkedGranule);
  visit("error", kernel.error);
}

void visitMembers(Relocation& relocation, auto&& visit) {
  visit("offset", relocation.offset);
  visit("variable", relocation.variable);
  visit("addend", relocation.addend);
}

void visitMembers(Variable& variable, auto&& visit) {
  visit("name", variable.name);
  visit("key", variable.key);
  visit("size", variable.size);
  visit("alignment", variable.alignment);
  visit("managed", variable.managed);
  visit("initialBytes", variable.initialBytes);
  visit("relocations", variable.relocations);
}

void visitMembers(Description& description, auto&& visit) {
  visit("source", description.source);
  visit("fastMath", description.fastMath);
  visit("flushesDenormals", description.flushesDenormals);
  visit("isForDebugger", description.isForDebugger);
  visit("isLowered", description.isLowered);
  visit("architecture", description.architecture);
  visit("fingerprint", description.fingerprint);
  visit("kernels", description.kernels);
  visit("variables", description.variables);
  visit("files", description.files);
  visit("lines", description.lines);
  visit("scheduledLines", description.scheduledLines);
  visit("accesses", description.accesses);
  visit("scheduledAccesses", description.scheduledAccesses);
  visit("archive", description.archive);
}

void require(bool condition, const std::string& fault) {
  if (!condition) throw std::runtime_error(fault);
}

/// Turns members into JSON.
struct Writer {
  Json& object;

  template <class T>
  void operator()(const char* key, T& member) const {
    if constexpr (requires { member.empty(); }) {
      if (member.empty()) return;
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, LaneRaces>) {
      if (member == T()) return;
    }
    object[key] = write(member);
  }

  void operator()(const char* key, std::optional<std::string>& member) const {
    if (member) object[key] = *member;
  }

  static Json write(Parameter::Kind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }
  static Json write(Feature feature) { return kFeatureNames.at(static_cast<std::size_t>(feature)); }
  static Json write(LaneRaces verdict) { return nameOf(verdict); }
  static Json write(LineOrigin& origin) { return {origin.line, origin.file, origin.sourceLine}; }

  static Json write(std::vector<std::uint8_t>& bytes) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    for (std::uint8_t byte : bytes) text += {kDigits[byte / 16], kDigits[byte % 16]};
    return text;
  }

  template <class T>
  static Json write(std::vector<T>& items) {
    Json array = Json::array();
    for (T& item : items) array.push_back(write(item));
    return array;
  }

  template <class T>
  static Json write(T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      Json record = Json::object();
      visitMembers(value, Writer{record});
      return record;
    } else {
      return value;
    }
  }
};

/// Fills members from JSON, and throws at the first that has the wrong form.
struct Reader {
  const Json& object;

  void operator()(const char* key, auto& member) const {
    const auto found = object.find(key);
    try {
      if (found != object.end()) read(*found, member);
    } catch (const std::exception& fault) {
      throw std::runtime_error(std::string(key) + ": " + fault.what());
    }
  }

  template <class Enum>
  static void readName(const Json& json, const auto& names, Enum& value) {
    const auto name = json.get<std::string>();
    const auto found = std::ranges::find(names, name);
    require(found != names.end(), "unknown name '" + name + "'");
    value = static_cast<Enum>(found - names.begin());
  }

  static void read(const Json& json, Parameter::Kind& kind) { readName(json, kKindNames, kind); }
  static void read(const Json& json, LaneRaces& verdict) { readName(json, kVerdictNames, verdict); }
  static void read(const Json& json, Feature& feature) { readName(json, kFeatureNames, feature); }

  static void read(const Json& json, std::optional<std::string>& text) { text = json.get<std::string>(); }

  static void read(const Json& json, LineOrigin& origin) {
    read(json.at(0), origin.line);
    read(json.at(1), origin.file);
    read(json.at(2), origin.sourceLine);
  }

  static void read(const Json& json, std::vector<std::uint8_t>& bytes) {
    const auto text = json.get<std::string>();
    bytes.resize(text.size() / 2);
    bool valid = text.size() % 2 == 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const char* digits = &text[2 * i];
      valid &= std::from_chars(digits, digits + 2, bytes[i], 16).ptr == digits + 2;
    }
    require(valid, "expected pairs of hexadecimal digits");
  }

  template <class T>
  static void read(const Json& json, std::vector<T>& items) {
    require(json.is_array(), "expected an array");
    for (const Json& item : json) read(item, items.emplace_back());
  }

  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      require(json.is_object(), "expected an object");
      visitMembers(value, Reader{json});
    } else {
      if constexpr (std::is_unsigned_v<T> && !std::is_same_v<T, bool>) {
        if (!json.is_number_unsigned() || json.get<std::uint64_t>() > std::numeric_limits<T>::max())
          throw std::runtime_error("expected a count, not " + json.dump());
      }
      json.get_to(value);
    }
  }
};

void validate(const Kernel& kernel, std::size_t variableCount) {
  const std::string subject = "kernel '" + kernel.name + "' ";
  require(!kernel.entry.empty() || !kernel.error.empty(), subject + "has no entry");
  bool hiddenSeen = false;
  for (const Parameter& parameter : kernel.parameters) {
    using enum Parameter::Kind;
    const bool callers = parameter.kind == Value || parameter.kind == Pointer;
    require(!callers || !hiddenSeen, subject + "has one of its own parameters after a hidden one");
    require(parameter.kind != Value || parameter.size > 0, subject + "has a parameter with no size");
    require(!parameter.isInteger || (parameter.kind == Value && parameter.size <= sizeof(std::uint64_t)),
            subject + "has an integer parameter that is too large");
    require(!parameter.isReal || (parameter.kind == Value && (parameter.size == 4 || parameter.size == 8)),
            subject + "has a real parameter that is neither a float nor a double");
    require(parameter.kind != Variable || parameter.variable < variableCount, subject + "names an unknown variable");
    hiddenSeen |= !callers;
  }
  require(std::ranges::count(kernel.scheduledParameters, Parameter::Kind::Output, &Parameter::kind) ==
              std::ssize(kernel.scheduledParameters),
          subject + "has a scheduled form that takes more than an output buffer");
}

void validate(const Variable& variable, std::size_t variableCount) {
  const std::string subject = "variable '" + variable.name + "' ";
  require(variable.initialBytes.size() <= variable.size, subject + "is smaller than its initial value");
  for (const Relocation& relocation : variable.relocations) {
    require(relocation.variable < variableCount, subject + "points to an unknown variable");
    require(relocation.offset <= variable.size && variable.size - relocation.offset >= sizeof(std::uint64_t),
            subject + "has a relocation past its end");
  }
}

void validate(const Description& description) {
  for (const Kernel& kernel : description.kernels) validate(kernel, description.variables.size());
  for (const Variable& variable : description.variables) validate(variable, description.variables.size());
  const auto hasFile = [&](const LineOrigin& origin) { return origin.file < description.files.size(); };
  require(std::ranges::all_of(description.lines, hasFile) && std::ranges::all_of(description.scheduledLines, hasFile),
          "a line comes from an unknown file");
}

/// A record that holds no other stays on one line, as does each entry of a line table.
void print(const Json& json, const std::string& indent, std::string& text) {
  const bool flat = !json.is_structured() || std::ranges::none_of(json, &Json::is_structured);
  if (flat) {
    // Paths need not be UTF-8, and are only ever shown.
    text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  const std::string inner = indent + "  ";
  text += json.is_object() ? '{' : '[';
  for (auto item = json.begin(); item != json.end(); ++item) {
    text += (item == json.begin() ? "\n" : ",\n") + inner;
    if (json.is_object()) text += '"' + item.key() + "\": ";
    print(*item, inner, text);
  }
  text += '\n' + indent + (json.is_object() ? '}' : ']');
}

}  // namespace

std::uint64_t fingerprintOf(std::string_view plainSource, std::string_view scheduledSource) {
  // FNV-1a, since the value is stored and `std::hash` differs between libraries.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::string_view source : {plainSource, scheduledSource}) {
    for (const unsigned char byte : source) hash = byte == '\r' ? hash : (hash ^ byte) * 0x100000001b3;
  }
  return hash;
}

std::string_view nameOf(LaneRaces verdict) { return kVerdictNames.at(static_cast<std::size_t>(verdict)); }

std::string toJson(const Description& description) {
  Json json = {{"version", kFormatVersion}};
  Description members = description;
  visitMembers(members, Writer{json});
  std::string text;
  print(json, "", text);
  return text + '\n';
}

std::optional<Description> fromJson(std::string_view text, std::string& error) {
  try {
    const Json json = Json::parse(text);
    unsigned version = 0;
    Reader{json}("version", version);
    require(version > 0, "it has no format version");
    require(version <= kFormatVersion,
            "it has format version " + std::to_string(version) + ", which needs a newer cu2cl");
    Description description;
    Reader::read(json, description);
    validate(description);
    return description;
  } catch (const std::exception& fault) {
    error = fault.what();
    return std::nullopt;
  }
}

}  // namespace cu2cl::format
