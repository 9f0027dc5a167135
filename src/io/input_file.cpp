#include "io/input_file.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>

#include "base/fail.h"
#include "core/site.h"
#include "core/watch.h"

namespace pixwind::io {
namespace {

// Fills start small and double, so that hopping from header to header copies little.
constexpr std::size_t kSmallestFill = 1 << 10;
constexpr std::size_t kLargestFill = 64 << 10;

// A picture is read three times or more: for its format, its header and its pixels. For a small
// file, opening it again costs more than reading all of it.
constexpr std::int64_t kLargestKeptFile = 256 << 10;

// Counts a file's bytes among those in memory for as long as the result lives. It is null once they
// are too many, as when a command names thousands of files.
std::shared_ptr<void> claim_room(std::int64_t bytes) {
  constexpr std::int64_t kMostKeptBytes = 16 << 20;
  static std::atomic<std::int64_t> kept_bytes;
  const bool fits = (kept_bytes += bytes) <= kMostKeptBytes;
  const std::shared_ptr<void> claim(&kept_bytes, [bytes](void*) { kept_bytes -= bytes; });
  return fits ? claim : nullptr;
}

// Readers open the file again, perhaps after the process has changed its folder.
std::string lasting_path(const std::string& path) {
  std::error_code error;
  const std::string absolute = std::filesystem::absolute(path, error);
  return !error && exists(absolute) ? absolute : path;
}

}  // namespace

InputFile::InputFile(const std::string& path, const Limits& limits, Screen screen)
    : name_(path == "-" ? "standard input" : printable(path)) {
  check_path_policy(path, Access::Read);
  if (const std::optional<int> given = path == "-" ? 0 : named_descriptor(path)) {
    take_stream(duplicate(*given, name_), limits, screen);
    return;
  }
  const Descriptor descriptor = open_to_read(path, name_);
  status_ = status_of(descriptor, name_);
  if (status_.kind != FileStatus::Kind::Regular) {
    take_stream(descriptor, limits, screen);
    return;
  }
  size_ = status_.size;
  path_ = lasting_path(path);
  if (size_ <= kLargestKeptFile) room_ = claim_room(size_);
  if (!room_) return;
  contents_.resize(size_);
  if (read_at(descriptor, 0, contents_, name_) < contents_.size()) room_.reset();
}

InputFile::InputFile(std::vector<std::uint8_t> contents, const std::string& name)
    : name_(printable(name)), contents_(std::move(contents)), size_(std::ssize(contents_)) {}

InputFile InputFile::borrowing(std::span<const std::uint8_t> contents, const std::string& name) {
  InputFile file(std::vector<std::uint8_t>(), name);
  file.borrowed_ = contents;
  file.size_ = std::ssize(contents);
  return file;
}

void InputFile::take_stream(const Descriptor& stream, const Limits& limits, Screen screen) {
  std::vector<std::uint8_t> block(kLargestFill);
  for (;;) {
    constexpr int kPatienceMs = 50;
    check_cancelled();
    const std::optional<std::size_t> got = read_stream(stream, block, kPatienceMs, name_);
    if (!got) continue;
    if (*got == 0) return;
    limits.check_memory(size_ += static_cast<std::int64_t>(*got), name_);
    contents_.insert(contents_.end(), block.data(), block.data() + *got);
    if (screen != nullptr && contents_.size() >= kSmallestFill) {
      if (!screen(contents_)) return;
      screen = nullptr;
    }
  }
}

Reader::Reader(const InputFile& file) : file_(file), next_fill_bytes_(kSmallestFill) {
  if (file.path_.empty()) return;
  // A file that has changed or gone is an error, however small it is.
  if (file.room_ && status_of(file.path_) == file.status_) return;
  descriptor_ = open_to_read(file.path_, file.name_);
  if (status_of(descriptor_, file.name_) != file.status_) {
    fail(ErrorCode::Io, "{}: changed while it was being read", file.name_);
  }
}

void Reader::seek(std::int64_t position) {
  if (position >= this->position() && position <= window_end_) {
    window_ = window_.last(window_end_ - position);
    return;
  }
  window_ = {};
  window_end_ = position < 0 ? file_.size_ : position;
  next_fill_bytes_ = kSmallestFill;
}

std::span<const std::uint8_t> Reader::next(std::size_t most) {
  if (window_.empty()) refill();
  const auto taken = window_.first(std::min(most, window_.size()));
  window_ = window_.subspan(taken.size());
  return taken;
}

std::span<const std::uint8_t> Reader::next_until(std::uint8_t stop, std::size_t most) {
  if (window_.empty() && !refill()) return {};
  const void* const found = std::memchr(window_.data(), stop, std::min(most, window_.size()));
  return next(found != nullptr ? static_cast<const std::uint8_t*>(found) - window_.data() : most);
}

std::size_t Reader::read_some(void* to, std::size_t bytes) {
  auto* const start = static_cast<std::uint8_t*>(to);
  std::size_t done = 0;
  while (done < bytes && remaining() > 0) {
    std::size_t got = 0;
    if (descriptor_ && window_.empty() && bytes - done >= kLargestFill / 8) {
      got = read_from_file(start + done, bytes - done);
    } else {
      const auto piece = next(bytes - done);
      got = std::copy(piece.begin(), piece.end(), start + done) - (start + done);
    }
    if (got == 0) break;
    done += got;
  }
  return done;
}

void Reader::require(std::int64_t bytes) const {
  if (bytes < 0 || bytes > remaining()) {
    fail(ErrorCode::Format, "{}: the file ends too soon", file_.name_);
  }
}

void Reader::read(void* to, std::size_t bytes) {
  require(static_cast<std::int64_t>(bytes));
  if (read_some(to, bytes) != bytes) {
    fail(ErrorCode::Io, "{}: changed while it was being read", file_.name_);
  }
}

std::vector<std::uint8_t> Reader::read_vector(std::int64_t bytes) {
  require(bytes);
  std::vector<std::uint8_t> result(bytes);
  read(result.data(), result.size());
  return result;
}

bool Reader::refill() {
  if (window_end_ >= file_.size_) return false;
  if (descriptor_) {
    buffer_.resize(std::max(buffer_.size(), next_fill_bytes_));
    window_ = {buffer_.data(), read_from_file(buffer_.data(), next_fill_bytes_)};
    next_fill_bytes_ = std::min(2 * next_fill_bytes_, kLargestFill);
  } else {
    window_ = (file_.borrowed_.empty() ? std::span(file_.contents_) : file_.borrowed_)
                  .subspan(window_end_);
    window_end_ = file_.size_;
  }
  return !window_.empty();
}

std::size_t Reader::read_from_file(std::uint8_t* to, std::size_t bytes) {
  const std::size_t got = read_at(descriptor_, window_end_, {to, bytes}, file_.name_);
  window_end_ += static_cast<std::int64_t>(got);
  return got;
}

}  // namespace pixwind::io
