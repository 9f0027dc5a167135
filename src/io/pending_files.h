#pragma once

#include <memory>
#include <string>
#include <vector>

namespace pixwind::io {

class OutputFile;
struct Spool;

/// Finished outputs that wait to appear, in the order in which they were written. However many they
/// are, they have no names on the disk and take a bounded share of the process's descriptors.
class PendingFiles {
 public:
  PendingFiles();
  PendingFiles(const PendingFiles&) = delete;
  PendingFiles& operator=(const PendingFiles&) = delete;
  ~PendingFiles();

  bool empty() const { return files_.empty(); }

  /// Takes a file that has been closed.
  void add(std::unique_ptr<OutputFile> file);

  /// Takes all of another list's.
  void take(PendingFiles& other);

  /// The last one that will become the file at `path`, however that is spelt; or null.
  const OutputFile* find(const std::string& path) const;

  /// Puts them in place, in order, so that of two with one name the later stands.
  void commit();

 private:
  std::vector<std::unique_ptr<OutputFile>> release();

  std::vector<std::unique_ptr<OutputFile>> files_;
  std::shared_ptr<Spool> spool_;
  int descriptors_ = 0;
};

}  // namespace pixwind::io
