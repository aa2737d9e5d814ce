// Reads ELF's dynamic sections where they lie. Asking through `dlopen` would run constructors out of their turn.
#include <link.h>
#include <sys/mman.h>

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "os/loaded_files.h"
#include "os/os.h"

namespace cu2cl::os {
namespace {

using Segment = ElfW(Phdr);
using Symbol = ElfW(Sym);

std::uint32_t gnuHashOf(std::string_view name) {
  std::uint32_t hash = 5381;
  for (const unsigned char c : name) hash = hash * 33 + c;
  return hash;
}

class ElfFile {
 public:
  explicit ElfFile(const dl_phdr_info& info)
      : path_(info.dlpi_name), base_(info.dlpi_addr), segments_(info.dlpi_phdr, info.dlpi_phnum) {
    for (const Segment& segment : segments_) {
      if (segment.p_type != PT_DYNAMIC) continue;
      dynamic_ = {reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr), segment.p_memsz / sizeof(ElfW(Dyn))};
    }
  }

  LoadedFile describe() const {
    LoadedFile file{.path = path_, .name = std::filesystem::path(path_).filename(), .start = UINTPTR_MAX};
    for (const ElfW(Dyn) & entry : dynamic_) {
      if (entry.d_tag == DT_SONAME) file.name = table<char>(DT_STRTAB) + entry.d_un.d_val;
      if (entry.d_tag == DT_NEEDED) file.needed.emplace_back(table<char>(DT_STRTAB) + entry.d_un.d_val);
    }
    for (const Segment& segment : segments_) {
      if (segment.p_type != PT_LOAD) continue;
      file.start = std::min<std::uintptr_t>(file.start, base_ + segment.p_vaddr);
      file.end = std::max<std::uintptr_t>(file.end, base_ + segment.p_vaddr + segment.p_memsz);
    }
    return file;
  }

  /// Null unless the file exports it.
  Symbol* find(std::string_view name) const {
    const auto* header = table<std::uint32_t>(DT_GNU_HASH);
    if (!header) return nullptr;
    const std::uint32_t bucketCount = header[0];
    const std::uint32_t firstHashed = header[1];
    const std::uint32_t filterWords = header[2];
    const std::uint32_t* buckets = header + 4 + filterWords * (sizeof(void*) / sizeof *header);
    const std::uint32_t* chains = buckets + bucketCount;
    for (std::uint32_t index = buckets[gnuHashOf(name) % bucketCount]; index != STN_UNDEF; ++index) {
      Symbol& symbol = table<Symbol>(DT_SYMTAB)[index];
      if (symbol.st_shndx != SHN_UNDEF && name == table<char>(DT_STRTAB) + symbol.st_name) return &symbol;
      const bool endsChain = chains[index - firstHashed] & 1;
      if (endsChain) break;
    }
    return nullptr;
  }

  bool redirect(Symbol& symbol, const void* target) const {
    const auto address = reinterpret_cast<std::uintptr_t>(&symbol.st_value);
    void* page = reinterpret_cast<void*>(address - address % pageSize());
    if (mprotect(page, pageSize(), protectionAt(address) | PROT_WRITE) != 0) return false;
    symbol.st_value = reinterpret_cast<std::uintptr_t>(target) - base_;
    return mprotect(page, pageSize(), protectionAt(address)) == 0;
  }

 private:
  template <class Element>
  Element* table(int tag) const {
    for (const ElfW(Dyn) & entry : dynamic_) {
      if (entry.d_tag != tag) continue;
      // The dynamic linker has added the base only where the section is writable.
      return reinterpret_cast<Element*>(entry.d_un.d_ptr < base_ ? base_ + entry.d_un.d_ptr : entry.d_un.d_ptr);
    }
    return nullptr;
  }

  int protectionAt(std::uintptr_t address) const {
    for (const Segment& segment : segments_) {
      if (segment.p_type != PT_LOAD || address - base_ - segment.p_vaddr >= segment.p_memsz) continue;
      return PROT_READ | (segment.p_flags & PF_W ? PROT_WRITE : 0) | (segment.p_flags & PF_X ? PROT_EXEC : 0);
    }
    return PROT_READ;
  }

  const char* path_;
  std::uintptr_t base_;
  std::span<const Segment> segments_;
  std::span<const ElfW(Dyn)> dynamic_;
};

using Visitor = std::function<void(const ElfFile&)>;

/// No file is unloaded meanwhile.
void forEachFile(Visitor visit) {
  const auto callback = [](dl_phdr_info* info, std::size_t, void* visitor) {
    (*static_cast<Visitor*>(visitor))(ElfFile(*info));
    return 0;
  };
  dl_iterate_phdr(callback, &visit);
}

}  // namespace

std::vector<LoadedFile> loadedFiles(const std::vector<std::string_view>& symbols) {
  std::vector<LoadedFile> files;
  forEachFile([&](const ElfFile& file) {
    LoadedFile& described = files.emplace_back(file.describe());
    for (const std::string_view symbol : symbols) {
      if (file.find(symbol)) described.exported.insert(symbol);
    }
  });
  return files;
}

bool redirectFunction(const char* library, const char* function, const void* replacement) {
  bool isDone = false;
  forEachFile([&](const ElfFile& file) {
    Symbol* symbol = file.describe().name == library ? file.find(function) : nullptr;
    if (symbol) isDone = file.redirect(*symbol, replacement);
  });
  return isDone;
}

}  // namespace cu2cl::os
