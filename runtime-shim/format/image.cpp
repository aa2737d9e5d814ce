#include "format/image.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cu2cl::format {
namespace {

using Json = nlohmann::ordered_json;

Json write(const Image& image) {
  Json json = {{"format", "cu2cl module"},
               {"version", kImageVersion},
               {"description", Json::parse(image.description)},
               {"source", image.source},
               {"scheduledSource", image.scheduledSource}};
  if (!image.loweredNames.empty()) json["loweredNames"] = image.loweredNames;
  return json;
}

Image read(const Json& json) {
  if (const unsigned version = json.value("version", 1U); version > kImageVersion)
    throw std::runtime_error("it has format version " + std::to_string(version) + ", which needs a newer cu2cl");
  return {json.at("description").dump(), json.at("source"), json.at("scheduledSource"),
          json.value("loweredNames", std::vector<std::string>())};
}

}  // namespace

std::string toText(const std::vector<Image>& images) {
  Json all = Json::array();
  for (const Image& image : images) all.push_back(write(image));
  // Bytes that are not UTF-8 can only be in comments.
  return (all.size() == 1 ? all.front() : all).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string_view imageTextAt(const char* start) {
  if (*start != '{' && *start != '[') return {};
  std::size_t depth = 0;
  bool isInString = false;
  for (const char* at = start; *at != '\0'; ++at) {
    if (isInString && *at == '\\' && at[1] != '\0') {
      ++at;
    } else if (*at == '"') {
      isInString = !isInString;
    } else if (!isInString && (*at == '{' || *at == '[')) {
      ++depth;
    } else if (!isInString && (*at == '}' || *at == ']') && --depth == 0) {
      return {start, at + 1};
    }
  }
  return start;
}

std::optional<std::vector<Image>> imagesIn(std::string_view text, std::string& error) {
  constexpr int kMostDepth = 16;
  const auto checkDepth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMostDepth) throw std::runtime_error("it is nested too deeply");
    return true;
  };
  try {
    const Json json = Json::parse(text, checkDepth);
    if (!json.is_array()) return std::vector{read(json)};
    std::vector<Image> images;
    for (const Json& item : json) images.push_back(read(item));
    return images;
  } catch (const std::exception& fault) {
    error = fault.what();
    return std::nullopt;
  }
}

}  // namespace cu2cl::format
