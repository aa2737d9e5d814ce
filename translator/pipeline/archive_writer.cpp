#include "pipeline/archive_writer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/xxhash.h>

#include "ir/text.h"
#include "pipeline/archive_layout.h"
#include "pipeline/description.h"

namespace cu2cl::pipeline {
namespace {

/// Instances of a template repeat each other, so large chunks compress well. One takes a millisecond to unpack.
constexpr std::size_t kChunkBytes = std::size_t{2} << 20;
constexpr int kCompressionLevel = 9;

std::string compressed(llvm::StringRef text) {
  llvm::SmallVector<std::uint8_t, 0> bytes;
  llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(text), bytes, kCompressionLevel);
  return llvm::toStringRef(bytes).str();
}

class Writer {
 public:
  std::string write(const Program& program) && {
    format::Description shared = program.description;
    shared.kernels.clear();
    addText(format::toJson(shared));
    addNumber(program.contract ? 1 : 0);

    ir::Pieces pieces = ir::toPieces(program.code);
    addNumber(program.entries.size());
    for (auto [entry, kernel] : llvm::zip_equal(program.entries, program.description.kernels)) {
      addText(kernel.key);
      addNumber(pieces.all.size());
      ir::Piece& declaration = pieces.all.emplace_back(ir::Piece{declarationOf(kernel, entry)});
      if (entry != nullptr) declaration.needs = {pieces.ofKernel.at(entry)};
    }
    for (llvm::ArrayRef<ir::Piece> rest = pieces.all; !rest.empty();) rest = addChunk(rest);
    return finish();
  }

 private:
  static std::string declarationOf(format::Kernel kernel, const ir::Function* entry) {
    if (entry != nullptr) {
      kernel.entry = entry->name;
      kernel.parameters = describeOwnParameters(*entry);
    }
    return format::toJson({.kernels = {std::move(kernel)}});
  }

  void addNumber(std::uint64_t value) { llvm::encodeULEB128(value, out_); }

  void addText(llvm::StringRef text) {
    addNumber(text.size());
    out_ << text;
  }

  /// Returns the pieces that are left.
  llvm::ArrayRef<ir::Piece> addChunk(llvm::ArrayRef<ir::Piece> pieces) {
    std::string text;
    std::size_t count = 0;
    while (count < pieces.size() && text.size() < kChunkBytes) text += pieces[count++].text;
    const std::string chunk = compressed(text);
    chunks_ += chunk;
    addNumber(chunk.size());
    addNumber(count);
    for (const ir::Piece& piece : pieces.take_front(count)) {
      addNumber(piece.text.size());
      addNumber(piece.needs.size());
      for (const std::uint32_t needed : piece.needs) addNumber(needed);
    }
    return pieces.drop_front(count);
  }

  std::string finish() const {
    const std::string index = compressed(index_);
    std::string body;
    llvm::raw_string_ostream out(body);
    llvm::encodeULEB128(index_.size(), out);
    llvm::encodeULEB128(index.size(), out);
    out << index << chunks_;
    ArchiveHeader header{};
    llvm::copy(kArchiveMagic, header.magic.begin());
    header.version = kArchiveVersion;
    header.size = body.size();
    header.digest = llvm::xxh3_64bits(body);
    return std::string(reinterpret_cast<const char*>(&header), sizeof header) + body;
  }

  std::string index_;
  llvm::raw_string_ostream out_{index_};
  std::string chunks_;
};

}  // namespace

std::string writeArchive(const Program& program) { return Writer().write(program); }

}  // namespace cu2cl::pipeline
