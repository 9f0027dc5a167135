#include "io/output_file.h"

#include <algorithm>
#include <cerrno>

#include "core/site.h"
#include "platform/file.h"

namespace pixwind::io {
namespace {

constexpr std::size_t kWriteBlock = 128 << 10;

}  // namespace

bool is_stream(const std::string& path) {
  // Someone holds a descriptor's file open, and replacing the file would bypass them.
  if (path == "-" || named_descriptor(path) || follow_links(path).empty()) return true;
  const std::optional<FileStatus> status = status_of(path);
  return status && status->kind == FileStatus::Kind::Other;
}

OutputFile::OutputFile(const std::string& path, const CommitOptions& options)
    : name_(path == "-" ? "standard output" : printable(path)), options_(options) {
  check_path_policy(path, Access::Write);
  if (is_stream(path)) {
    const std::optional<int> given = path == "-" ? 1 : named_descriptor(path);
    stream_ = given ? duplicate(*given, name_) : open_to_write(path, true, name_);
    return;
  }
  const std::optional<FileStatus> old = status_of(path);
  if (!old && errno != ENOENT) fail_with_errno(name_, "create");
  if (old && old->kind == FileStatus::Kind::Folder) {
    errno = EISDIR;
    fail_with_errno(name_, "write");
  }
  // A rename would succeed on a file that its owner has made read-only.
  if (old && !may_write(path)) fail_with_errno(name_, "write");
  target_ = follow_links(path);
  // A file that may be written in a folder that may not is made elsewhere, and copied in.
  temporary_folder_ =
      old && !may_write(folder_of(target_)) ? temporary_folder() : folder_of(target_);
  create_temporary();
}

OutputFile::OutputFile(std::vector<std::uint8_t>& contents)
    : name_("output"), contents_(&contents), hold_back_(true) {}

void OutputFile::write(std::span<const std::uint8_t> bytes) {
  if (!hold_back_ && pending_.size() + bytes.size() >= kWriteBlock) flush();
  if (hold_back_ || bytes.size() < kWriteBlock) {
    // After a large block, the few bytes that end a file should not move it all once more.
    if (bytes.size() >= std::max(kWriteBlock, pending_.capacity()))
      pending_.reserve(pending_.size() + bytes.size() + 64);
    pending_.insert(pending_.end(), bytes.begin(), bytes.end());
  } else {
    send(flushed_, bytes);
    flushed_ += std::ssize(bytes);
  }
}

void OutputFile::write(std::string_view text) {
  write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void OutputFile::write_at(std::int64_t offset, std::span<const std::uint8_t> bytes) {
  if (offset == size()) {
    write(bytes);
  } else if (hold_back_) {
    pending_.resize(std::max(pending_.size(), offset + bytes.size()));
    std::copy(bytes.begin(), bytes.end(), pending_.begin() + offset);
  } else {
    flush();
    send(offset, bytes);
    flushed_ = std::max(flushed_, offset + std::ssize(bytes));
  }
}

void OutputFile::close() {
  if (contents_ != nullptr) return;
  flush();
  pending_.shrink_to_fit();
  if (!stream_.close()) fail_with_errno(name_, "write");
}

void OutputFile::move_into(std::shared_ptr<Spool>& spool) {
  if (!spool) spool.reset(new Spool{{temporary_folder_, name_, 0600}});
  temporary_->check_not_removed();
  copy_part({temporary_->file(), 0, flushed_}, spool->temporary.file(), spool->size, name_);
  spool_offset_ = std::exchange(spool->size, spool->size + flushed_);
  spool_ = spool;
  temporary_.reset();
}

std::vector<std::uint8_t> OutputFile::read_back() const {
  const Descriptor& file = temporary_ ? temporary_->file() : spool_->temporary.file();
  std::vector<std::uint8_t> bytes(flushed_);
  std::size_t done = 0;
  while (const std::size_t got = read_at(file, spool_offset_ + static_cast<std::int64_t>(done),
                                         std::span(bytes).subspan(done), name_)) {
    done += got;
  }
  return bytes;
}

void OutputFile::commit() {
  if (contents_ != nullptr) *contents_ = std::move(pending_);
  if (const std::shared_ptr<Spool> spool = std::move(spool_)) {
    spool->temporary.check_not_removed();
    create_temporary();
    copy_part({spool->temporary.file(), spool_offset_, flushed_}, temporary_->file(), 0, name_);
  }
  if (temporary_) put_in_place();
  temporary_.reset();
}

void OutputFile::create_temporary() {
  // It stays private until it has the permissions of the file that it replaces.
  temporary_ = std::make_unique<Temporary>(temporary_folder_, name_, exists(target_) ? 0600 : 0666);
}

void OutputFile::put_in_place() {
  temporary_->check_not_removed();
  const Descriptor& file = temporary_->file();
  const std::optional<FileStatus> old = status_of(target_);
  // Whoever made an empty file may hold it open, and would not see another under its name.
  if (old && (old->size == 0 || !copy_attributes(target_, file))) return copy_into_target();
  if (old && options_.keep_timestamp) set_modified(file, old->modified);
  if (options_.synchronize) synchronize(file, name_);
  if (temporary_->move_to(target_)) {
    if (options_.synchronize) synchronize(open_to_read(folder_of(target_), name_), name_);
    return;
  }
  // These are the answers for a mount point, a sticky or closed folder, and another file system.
  const bool may_copy =
      errno == EBUSY || errno == EPERM || errno == EACCES || errno == EXDEV || errno == EROFS;
  if (!old || !may_copy) fail_with_errno(name_, "write");
  copy_into_target();
}

void OutputFile::copy_into_target() {
  Descriptor target = open_to_write(target_, false, name_);
  const FileStatus old = status_of(target, name_);
  // Room is taken first, so that a full disk leaves the old contents as they were.
  if (!reserve(target, flushed_) && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) {
    const int cause = errno;
    copy_part({target, 0, 0}, target, old.size, name_);  // cuts off what room it did get
    errno = cause;
    fail_with_errno(name_, "write");
  }
  copy_part({temporary_->file(), 0, flushed_}, target, 0, name_);
  if (options_.keep_timestamp) set_modified(target, old.modified);
  if (options_.synchronize) synchronize(target, name_);
  if (!target.close()) fail_with_errno(name_, "write");
}

void OutputFile::flush() {
  send(flushed_, pending_);
  flushed_ += std::ssize(pending_);
  pending_.clear();
}

void OutputFile::send(std::int64_t offset, std::span<const std::uint8_t> bytes) {
  if (temporary_) {
    write_all(temporary_->file(), offset, bytes, name_);
  } else {
    write_all(stream_, std::nullopt, bytes, name_);
  }
}

}  // namespace pixwind::io
