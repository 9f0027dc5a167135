#include "core/cache.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "platform/system.h"

namespace pixwind::testing {
namespace {

namespace fs = std::filesystem;

TEST(Cache, PruningKeepsWhatWasUsedLastAndOthersFiles) {
  const std::string before = system::environment("PIXWIND_CACHE_DIR").value_or("");
  std::string folder = fs::temp_directory_path() / "pixwind-cache-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  setenv("PIXWIND_CACHE_DIR", folder.c_str(), 1);
  const auto let_a_day_pass = [&] {
    for (const fs::directory_entry& file : fs::directory_iterator(folder))
      fs::last_write_time(file, file.last_write_time() - std::chrono::hours(24));
  };
  const std::array others{folder + "/profile.json", folder + "/notes-0123456789abcdef"};
  for (const std::string& path : others) std::ofstream(path) << "not an entry";
  for (const char* key : {"first", "second", "third", "fourth"}) {
    cache::store("kernel", key, std::string(100'000, 'x'));
    let_a_day_pass();
  }
  EXPECT_TRUE(cache::find("kernel", "first"));

  cache::prune(250'000);
  EXPECT_TRUE(cache::find("kernel", "first"));
  EXPECT_FALSE(cache::find("kernel", "second"));
  EXPECT_FALSE(cache::find("kernel", "third"));
  EXPECT_TRUE(cache::find("kernel", "fourth"));
  for (const std::string& path : others) EXPECT_TRUE(fs::exists(path)) << path;

  fs::remove_all(folder);
  setenv("PIXWIND_CACHE_DIR", before.c_str(), 1);
}

}  // namespace
}  // namespace pixwind::testing
