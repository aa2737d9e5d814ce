#include "programs/disk_cache.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <thread>

#include "with_folder.h"

namespace cu2cl::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCapacity = std::size_t{1} << 20;

/// Runs `job` in a new process, which succeeds if the job does.
pid_t startProcess(const std::function<bool()>& job) {
  const pid_t process = fork();
  if (process < 0) throw std::runtime_error("fork failed");
  if (process == 0) _exit(job() ? EXIT_SUCCESS : EXIT_FAILURE);
  return process;
}

bool succeeds(pid_t process) {
  int status = -1;
  return waitpid(process, &status, 0) == process && status == 0;
}

/// With the drafts of writers.
std::vector<fs::path> entriesIn(const fs::path& folder) {
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  std::erase_if(entries, [](const fs::path& file) { return file.filename().string().starts_with("cu2cl"); });
  return entries;
}

std::uintmax_t bytesIn(const fs::path& folder) {
  std::uintmax_t total = 0;
  for (const fs::path& entry : entriesIn(folder)) total += fs::file_size(entry);
  return total;
}

/// Long enough to take several writes. A dozen pass the capacity.
std::string valueFor(int key) { return std::string(kCapacity / 10, static_cast<char>('a' + key)); }

bool isRightOrMissing(const DiskCache& cache, int key) {
  return cache.load(std::to_string(key)).value_or(valueFor(key)) == valueFor(key);
}

using Cache = WithFolder;

TEST_F(Cache, ReturnsOnlyWholeEntriesForTheSameKey) {
  const DiskCache cache(folder_, kCapacity);
  const std::string value("a\n\0b", 4);
  cache.store("key", value);
  EXPECT_EQ(cache.load("key"), value);
  EXPECT_EQ(cache.load("other"), std::nullopt);
  const fs::path entry = entriesIn(folder_).at(0);
  EXPECT_EQ(fs::status(folder_).permissions(), fs::perms::owner_all);
  for (std::uintmax_t size = fs::file_size(entry); size-- > 0;) {
    fs::resize_file(entry, size);
    EXPECT_EQ(cache.load("key"), std::nullopt) << size;
  }
}

TEST_F(Cache, DropsWhatWasUsedLeastRecentlyAndNothingOfAnyoneElses) {
  const DiskCache cache(folder_, 2500);
  const std::string value(1000, 'x');
  write("notes.txt", std::string(5000, 'x'));
  cache.store("old but used", value);
  cache.store("unused", value);
  for (const fs::path& file : fs::directory_iterator(folder_))
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  EXPECT_TRUE(cache.load("old but used"));
  cache.store("new", value);
  EXPECT_TRUE(cache.load("old but used") && cache.load("new"));
  EXPECT_FALSE(cache.load("unused"));
  EXPECT_TRUE(fs::exists(folder_ / "notes.txt"));
}

TEST_F(Cache, LooksAtItsFolderOnlyOnceMuchHasBeenStored) {
  write("huge.cu2cl-kernel", std::string(2 * kCapacity, 'x'));
  DiskCache(folder_, kCapacity).store("0", valueFor(0));
  EXPECT_TRUE(fs::exists(folder_ / "huge.cu2cl-kernel"));
  DiskCache(folder_, kCapacity).store("1", valueFor(1));
  EXPECT_FALSE(fs::exists(folder_ / "huge.cu2cl-kernel"));
}

TEST_F(Cache, StaysOffWhereItIsUnsafeOrImpossible) {
  write("file", "");
  EXPECT_FALSE(DiskCache(folder_ / "file" / "below", kCapacity).enabled());
  EXPECT_FALSE(DiskCache(folder_ / "unwanted", 0).enabled());
  fs::permissions(folder_, fs::perms::all);
  EXPECT_FALSE(DiskCache(folder_, kCapacity).enabled());
}

TEST_F(Cache, ServesWhatItHoldsFromAReadOnlyFolder) {
  DiskCache(folder_, kCapacity).store("old", "value");
  fs::permissions(folder_, fs::perms::owner_write, fs::perm_options::remove);
  const DiskCache cache(folder_, kCapacity);
  cache.store("0", valueFor(0));
  EXPECT_EQ(cache.load("old"), "value");
  EXPECT_TRUE(isRightOrMissing(cache, 0));  // The superuser may write there all the same.
  fs::permissions(folder_, fs::perms::owner_all);
}

TEST_F(Cache, KeepsTheOldEntryAndLeavesNothingWhenAWriteFindsNoRoom) {
  const DiskCache cache(folder_, kCapacity);
  cache.store("key", "old");
  const std::uintmax_t before = bytesIn(folder_);
  EXPECT_TRUE(succeeds(startProcess([&] {
    const rlimit room{4096, 4096};
    if (std::signal(SIGXFSZ, SIG_IGN) == SIG_ERR || setrlimit(RLIMIT_FSIZE, &room) != 0) return false;
    cache.store("key", valueFor(0));
    return true;
  })));
  EXPECT_EQ(cache.load("key"), "old");
  EXPECT_EQ(bytesIn(folder_), before);
}

TEST_F(Cache, StaysWholeAndBoundedWhenWritersAreKilled) {
  const DiskCache cache(folder_, kCapacity);
  for (int round = 0; round < 50; ++round) {
    const pid_t writer = startProcess([&] {
      for (int i = 0; i < 1000; ++i) cache.store("0", valueFor(0));
      return true;
    });
    std::this_thread::sleep_for(std::chrono::microseconds(100 * round));
    kill(writer, SIGKILL);
    succeeds(writer);
    ASSERT_TRUE(isRightOrMissing(cache, 0));
  }
  for (int key = 0; key < 12; ++key) cache.store(std::to_string(key), valueFor(key));
  EXPECT_LE(bytesIn(folder_), kCapacity);
}

TEST_F(Cache, ServesEightProcessesThatWriteAndEvictAtOnce) {
  constexpr int kKeys = 16;
  std::vector<pid_t> processes(8);
  for (int number = 0; pid_t & process : processes) {
    process = startProcess([&] {
      const DiskCache cache(folder_, kCapacity);
      bool isRight = cache.enabled();
      for (int i = number; i < number + 100; ++i) {
        cache.store(std::to_string(i % kKeys), valueFor(i % kKeys));
        isRight &= isRightOrMissing(cache, (i + 1) % kKeys);
      }
      return isRight;
    });
    ++number;
  }
  for (const pid_t process : processes) EXPECT_TRUE(succeeds(process));
  EXPECT_GT(bytesIn(folder_), 0U);
  EXPECT_LE(bytesIn(folder_), kCapacity);
}

}  // namespace
}  // namespace cu2cl::runtime
