#include "io/pending_files.h"

#include <atomic>

#include <algorithm>
#include "io/output_file.h"
#include "platform/file.h"

namespace pixwind::io {
namespace {

// The descriptors that the files of all lists hold. Past a quarter of the process's limit, further
// files go into a spool, which costs two more copies of their bytes.
std::atomic<std::int64_t> pending_descriptors{0};

std::string_view last_part(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

PendingFiles::PendingFiles() = default;

PendingFiles::~PendingFiles() {
  release();
}

void PendingFiles::add(std::unique_ptr<OutputFile> file) {
  // A list's first file stays where it is, since a spool would take a descriptor too.
  if (file->holds_descriptor() && !empty() && pending_descriptors >= descriptor_limit() / 4)
    file->move_into(spool_);
  if (file->holds_descriptor()) {
    ++descriptors_;
    ++pending_descriptors;
  }
  files_.push_back(std::move(file));
}

void PendingFiles::take(PendingFiles& other) {
  for (std::unique_ptr<OutputFile>& file : other.release()) add(std::move(file));
}

const OutputFile* PendingFiles::find(const std::string& path) const {
  if (files_.empty()) return nullptr;
  const std::string wanted = canonical_path(path);
  const auto found = std::find_if(files_.rbegin(), files_.rend(), [&](const auto& file) {
    const std::string& target = file->target();
    return !target.empty() && last_part(target) == last_part(wanted) &&
           canonical_path(target) == wanted;
  });
  return found != files_.rend() ? found->get() : nullptr;
}

void PendingFiles::commit() {
  for (const std::unique_ptr<OutputFile>& file : release()) file->commit();
}

std::vector<std::unique_ptr<OutputFile>> PendingFiles::release() {
  pending_descriptors -= std::exchange(descriptors_, 0);
  spool_.reset();
  return std::exchange(files_, {});
}

}  // namespace pixwind::io
