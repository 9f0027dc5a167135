#include "codecs/tiff/handle.h"

#include <algorithm>
#include <cstdio>
#include <new>

#include "base/fail.h"

namespace pixwind::codecs {

struct TiffHandle::Callbacks {
  static TiffHandle& of(void* handle) { return *static_cast<TiffHandle*>(handle); }

  template <class Work>
  static tmsize_t shielded(void* handle, const Work& work) noexcept {
    try {
      return work(of(handle));
    } catch (...) {
      of(handle).thrown_ = std::current_exception();
      return -1;
    }
  }

  static tmsize_t read(thandle_t handle, void* to, tmsize_t size) {
    return shielded(handle, [&](TiffHandle& self) -> tmsize_t {
      if (!self.reader_ || self.position_ >= file_size(handle)) return 0;
      self.reader_->seek(static_cast<std::int64_t>(self.position_));
      const std::size_t got = self.reader_->read_some(to, size);
      self.position_ += got;
      return got;
    });
  }

  static tmsize_t write(thandle_t handle, void* from, tmsize_t size) {
    return shielded(handle, [&](TiffHandle& self) -> tmsize_t {
      if (self.contents_ == nullptr) return -1;
      Bytes& contents = *self.contents_;
      contents.resize(std::max(contents.size(), self.position_ + size));
      std::copy_n(static_cast<const std::uint8_t*>(from), size, contents.data() + self.position_);
      self.position_ += size;
      return size;
    });
  }

  static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    std::uint64_t& position = of(handle).position_;
    position = offset + (whence == SEEK_CUR   ? position
                         : whence == SEEK_END ? file_size(handle)
                                              : 0);
    return position;
  }

  static toff_t file_size(thandle_t handle) {
    return of(handle).contents_ != nullptr ? of(handle).contents_->size() : of(handle).file_size_;
  }

  /// The first error is the cause; those after it are its consequences.
  template <bool kIsError>
  static int complain(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                      va_list arguments) {
    char message[256];
    std::vsnprintf(message, sizeof message, format, arguments);
    std::string_view text = message;
    if (text.starts_with("TIFF: ")) text.remove_prefix(6);
    const bool only_old = text.starts_with("Old-style LZW") || text.starts_with("Deprecated and");
    shielded(handle, [&](TiffHandle& self) {
      if (!only_old && (self.complaint_.empty() || (kIsError && !self.complaint_is_error_))) {
        self.complaint_ = text;
        self.complaint_is_error_ = kIsError;
      }
      return 0;
    });
    return 1;  // handled: libtiff's own handler, which prints, is not called
  }
};

TiffHandle::TiffHandle(const ReadContext& input, std::uint64_t offset)
    : name_(input.file.name()), reader_(input.file), file_size_(input.file.size()) {
  // m: no mapping. O: strip offsets only on demand. h: no directory yet.
  open(offset == 0 ? "rmO" : "rmOh", std::max<std::int64_t>(input.settings.limits.memory_bytes, 1));
  if (offset != 0) check(TIFFSetSubDirectory(get(), offset) == 1);
  complaint_.clear();  // about unknown or untidy fields, which half of all files have
}

TiffHandle::TiffHandle(Bytes& contents, const std::string& name)
    : name_(name), contents_(&contents) {
  open("wl", 0);
}

void TiffHandle::open(const char* mode, std::int64_t largest_allocation) {
  const Owner<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_allocation);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Callbacks::complain<true>, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), Callbacks::complain<false>, this);
  tiff_.reset(TIFFClientOpenExt(
      "TIFF", mode, this, Callbacks::read, Callbacks::write, Callbacks::seek,
      [](thandle_t) { return 0; }, Callbacks::file_size, nullptr, nullptr, options.get()));
  check(tiff_ != nullptr);
}

void TiffHandle::check(bool succeeded) {
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  if (succeeded) return;
  const bool over_limit = complaint_.find("limit defined in open options") != complaint_.npos;
  if (over_limit) fail(ErrorCode::Limit, "{}: a part of it is past the memory limit", name_);
  fail(ErrorCode::Format, "{}: cannot {} this TIFF: {}", name_, reader_ ? "decode" : "encode",
       complaint_.empty() ? "it is damaged" : io::printable(complaint_));
}

}  // namespace pixwind::codecs
