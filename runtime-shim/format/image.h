// A module as one text: what `cu2cl-cc -ptx` and NVRTC write, and `cuModuleLoadData` reads.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::format {

/// The reader accepts every version up to this one. The description within has a version of its own.
inline constexpr unsigned kImageVersion = 1;

/// NVRTC adds a variable to the source for each name expression, called this and its number.
inline constexpr std::string_view kNameExpressionPrefix = "__cu2cl_name_expression_";

/// The keys of its kernels and variables are their `extern "C"` or mangled names.
struct Image {
  std::string description;  ///< As JSON.
  std::string source;
  std::string scheduledSource;
  std::vector<std::string> loweredNames;  ///< Of NVRTC's name expressions, in order.
};

/// One image is a JSON object, and several are an array.
std::string toText(const std::vector<Image>& images);

/// The text of the images at `start`, which need not end in a null: it goes as far as its closing bracket. Empty if
/// there is none.
std::string_view imageTextAt(const char* start);

/// Returns nothing, and the cause in `error`, for text that is not whole images of a known version.
std::optional<std::vector<Image>> imagesIn(std::string_view text, std::string& error);

}  // namespace cu2cl::format
