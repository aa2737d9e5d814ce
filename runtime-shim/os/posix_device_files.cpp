#include <sys/ioctl.h>
#include <sys/mman.h>

#include <string>

#include "os/device_files.h"
#include "os/os.h"

namespace cu2cl::os {

std::vector<int> descriptorsOf(const std::filesystem::path& file) {
  std::vector<int> descriptors;
  std::error_code ignored;
  for (const auto& link : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    if (std::filesystem::read_symlink(link, ignored) == file) descriptors.push_back(std::stoi(link.path().filename()));
  }
  return descriptors;
}

std::shared_ptr<void> mapAtOwnOffset(int descriptor, std::size_t size, std::size_t alignment) {
  std::size_t room = size + alignment;
  const std::shared_ptr<void> reserved = mapPages(room, /*isAccessible=*/false);
  if (!reserved) return nullptr;
  void* start = reserved.get();
  std::align(alignment, size, start, room);
  const auto offset = reinterpret_cast<off_t>(start);
  if (mmap(start, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, descriptor, offset) == MAP_FAILED)
    return nullptr;
  return {reserved, start};
}

bool control(int descriptor, unsigned long request, void* parameters) {
  return ioctl(descriptor, request, parameters) == 0;
}

}  // namespace cu2cl::os
