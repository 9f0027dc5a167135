#pragma once

#include <tiffio.h>

#include <exception>

#include "codecs/common/owner.h"
#include "codecs/decoder.h"

namespace pixwind::codecs {

/// Owns a libtiff file, for one thread at a time. It prints nothing, and lets no exception into
/// libtiff.
class TiffHandle {
 public:
  /// Reads the directory at `offset`, or the first for 0. `input` must outlive the handle.
  TiffHandle(const ReadContext& input, std::uint64_t offset);

  /// Starts a little-endian file in `contents`. `name` is the subject of messages.
  TiffHandle(Bytes& contents, const std::string& name);

  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;

  TIFF* get() const { return tiff_.get(); }

  /// For a field of one value, whose type libtiff fixes.
  template <class T>
  T field(ttag_t tag, T absent) const {
    T value{};
    return TIFFGetField(get(), tag, &value) == 1 ? value : absent;
  }

  /// Takes the result of a call to libtiff, and throws the cause if that failed.
  void check(bool succeeded);

  /// What libtiff last complained of and got past, if anything.
  std::string take_complaint() { return std::exchange(complaint_, {}); }

 private:
  struct Callbacks;

  void open(const char* mode, std::int64_t largest_allocation);

  std::string name_;
  std::optional<io::Reader> reader_;
  std::int64_t file_size_ = 0;
  Bytes* contents_ = nullptr;
  std::uint64_t position_ = 0;
  std::string complaint_;
  bool complaint_is_error_ = false;
  std::exception_ptr thrown_;
  Owner<TIFF, TIFFCleanup> tiff_;  // last, since closing calls back
};

}  // namespace pixwind::codecs
