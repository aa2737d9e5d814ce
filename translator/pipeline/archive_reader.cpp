// The part of the translator that the runtime holds.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/xxhash.h>

#include <set>
#include <stdexcept>

#include "format/archive.h"
#include "ir/text.h"
#include "pipeline/archive_layout.h"
#include "pipeline/program.h"
#include "pipeline_digest.h"

namespace cu2cl::pipeline {
namespace {

void requireWhole(bool condition) {
  if (!condition) throw std::runtime_error("its archive is damaged");
}

void check(llvm::Error error) {
  if (error) throw std::runtime_error("its archive is damaged: " + llvm::toString(std::move(error)));
}

std::string unpacked(llvm::StringRef bytes, std::size_t size) {
  llvm::SmallVector<std::uint8_t, 0> text;
  check(llvm::compression::zstd::decompress(llvm::arrayRefFromStringRef(bytes), text, size));
  requireWhole(text.size() == size);
  return llvm::toStringRef(text).str();
}

format::Description parsed(llvm::StringRef json) {
  std::string fault;
  std::optional<format::Description> description = format::fromJson(json, fault);
  if (!description) throw std::runtime_error(fault);
  return std::move(*description);
}

/// Null unless the bytes start with a header.
const ArchiveHeader* headerOf(llvm::StringRef bytes) {
  if (bytes.size() < sizeof(ArchiveHeader) || !bytes.starts_with(kArchiveMagic)) return nullptr;
  return reinterpret_cast<const ArchiveHeader*>(bytes.data());
}

llvm::StringRef bodyOf(llvm::StringRef bytes) { return bytes.substr(sizeof(ArchiveHeader), headerOf(bytes)->size); }

bool startsWithWholeArchive(llvm::StringRef bytes) {
  const ArchiveHeader* header = headerOf(bytes);
  return header != nullptr && bodyOf(bytes).size() == header->size &&
         llvm::xxh3_64bits(bodyOf(bytes)) == header->digest;
}

class Cursor {
 public:
  explicit Cursor(llvm::StringRef bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }

  std::uint64_t number() {
    unsigned length = 0;
    const char* fault = nullptr;
    const std::uint64_t value = llvm::decodeULEB128(rest_.bytes_begin(), &length, rest_.bytes_end(), &fault);
    requireWhole(fault == nullptr);
    take(length);
    return value;
  }

  llvm::StringRef take(std::uint64_t size) {
    requireWhole(size <= rest_.size());
    return std::exchange(rest_, rest_.drop_front(size)).take_front(size);
  }

  llvm::StringRef text() { return take(number()); }

 private:
  llvm::StringRef rest_;
};

class Reader final : public format::Archive {
 public:
  Reader(const ArchiveHeader& header, Cursor body) : digest_(header.digest) {
    const std::uint64_t indexSize = body.number();
    const std::string indexBytes = unpacked(body.text(), indexSize);
    Cursor index(indexBytes);
    description_ = parsed(index.text());
    contract_ = index.number() != 0;
    for (std::uint64_t left = index.number(); left > 0; --left) {
      keys_.push_back(index.text().str());
      declarations_.push_back(index.number());
    }
    while (!index.atEnd()) addChunk(index, body);
  }

  const format::Description& description() const override { return description_; }
  std::span<const std::string> kernelKeys() const override { return keys_; }

  format::Kernel declaration(std::size_t kernel) const override {
    format::Description holder = parsed(textOf({declarations_.at(kernel)}));
    requireWhole(holder.kernels.size() == 1);
    return std::move(holder.kernels.front());
  }

  std::string identityOf(std::size_t kernel, format::Forms forms) const override {
    return llvm::formatv("{0} {1:x} {2} {3} {4} {5} {6} {7} {8} {9}", kPipelineDigest, digest_, kernel, forms.inStep,
                         forms.scheduled, forms.lanes, forms.softDouble, forms.checks,
                         forms.workArounds.loadsRecordArguments, forms.workArounds.shieldsUnrolledCounters);
  }

  format::Translation translate(std::size_t kernel, format::Forms forms) const override {
    Program program{.description = description_, .contract = contract_};
    program.code.forms = forms;
    std::ranges::fill(program.description.variables, format::Variable());
    format::Kernel& described = program.description.kernels.emplace_back(declaration(kernel));
    described.parameters.clear();
    check(ir::parseText(textOf(neededBy(declarations_[kernel])), program.code));
    requireWhole(program.code.kernels.size() == (described.error.empty() ? 1 : 0));
    program.entries = {described.error.empty() ? program.code.kernels.front() : nullptr};

    OpenClCode code = generateCode(program, {}, [&](const ir::Location& at, const std::string& cause) {
      const bool hasPlace = at.line != 0 && at.file < program.code.files.size();
      return (hasPlace ? program.code.files[at.file] + ':' + std::to_string(at.line) : described.location) + ": " +
             cause;
    });
    return {format::toJson(code.description), std::move(code.source), std::move(code.scheduledSource)};
  }

 private:
  struct Chunk {
    llvm::StringRef bytes;
    std::size_t size = 0;  ///< Once it is unpacked.
  };
  struct Piece {
    std::size_t chunk = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    std::vector<std::uint32_t> needs;
  };

  void addChunk(Cursor& index, Cursor& body) {
    Chunk chunk{body.take(index.number())};
    for (std::uint64_t left = index.number(); left > 0; --left) {
      Piece& piece = pieces_.emplace_back(Piece{chunks_.size(), chunk.size, index.number()});
      for (std::uint64_t needs = index.number(); needs > 0; --needs) piece.needs.push_back(index.number());
      chunk.size += piece.size;
    }
    chunks_.push_back(chunk);
  }

  const Piece& pieceAt(std::size_t number) const {
    requireWhole(number < pieces_.size());
    return pieces_[number];
  }

  std::set<std::size_t> neededBy(std::size_t root) const {
    std::set<std::size_t> found;
    for (std::vector<std::size_t> pending = {root}; !pending.empty();) {
      const Piece& piece = pieceAt(pending.back());
      pending.pop_back();
      for (const std::size_t needed : piece.needs) {
        if (found.insert(needed).second) pending.push_back(needed);
      }
    }
    return found;
  }

  /// Unpacks only the chunks that hold the pieces, each once.
  std::string textOf(const std::set<std::size_t>& numbers) const {
    std::string text;
    std::string chunkText;
    const Chunk* current = nullptr;
    for (const std::size_t number : numbers) {
      const Piece& piece = pieceAt(number);
      const Chunk* chunk = &chunks_[piece.chunk];
      if (std::exchange(current, chunk) != chunk) chunkText = unpacked(chunk->bytes, chunk->size);
      text.append(chunkText, piece.offset, piece.size);
    }
    return text;
  }

  std::uint64_t digest_;
  format::Description description_;
  bool contract_ = true;
  std::vector<std::string> keys_;
  std::vector<std::size_t> declarations_;  ///< The piece of each kernel, which needs that of its code.
  std::vector<Chunk> chunks_;
  std::vector<Piece> pieces_;
};

}  // namespace
}  // namespace cu2cl::pipeline

namespace cu2cl::format {

bool opensArchives() { return true; }

std::unique_ptr<Archive> openArchive(std::string_view bytes) {
  using namespace pipeline;
  const ArchiveHeader* header = headerOf(bytes);
  requireWhole(header != nullptr);
  if (const unsigned version = header->version; version > kArchiveVersion)
    throw std::runtime_error("it has format version " + std::to_string(version) + ", which needs a newer cu2cl");
  requireWhole(startsWithWholeArchive(bytes));
  return std::make_unique<Reader>(*header, Cursor(bodyOf(bytes)));
}

std::vector<std::string_view> archivesIn(std::string_view file) {
  using namespace pipeline;
  std::vector<std::string_view> archives;
  for (std::size_t start = file.find(kArchiveMagic); start != std::string_view::npos;
       start = file.find(kArchiveMagic, start + 1)) {
    const std::string_view rest = file.substr(start);
    if (startsWithWholeArchive(rest)) archives.push_back(rest.substr(0, sizeof(ArchiveHeader) + headerOf(rest)->size));
  }
  return archives;
}

}  // namespace cu2cl::format
