#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/pictures.h"

namespace pixwind::testing {

/// An empty folder for one test's files.
class Folder {
 public:
  Folder() { std::filesystem::create_directory(path_); }
  ~Folder() { std::filesystem::remove_all(path_); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  bool is_empty() const { return std::filesystem::is_empty(path_); }

 private:
  std::string path_ = ::testing::TempDir() + "pixwind-library-" + std::to_string(getpid());
};

inline std::string contents_of(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

inline const RunOptions kOnCpu{.device = "cpu"};

}  // namespace pixwind::testing
