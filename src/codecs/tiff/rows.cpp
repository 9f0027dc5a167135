#include <algorithm>
#include <atomic>

#include "base/integers.h"
#include "codecs/tiff/page.h"
#include "core/buffer.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// A strip beyond this is decoded a row at a time, and never held whole.
constexpr std::int64_t kLargestHeldStrip = 4 << 20;

// Less than this is not worth a thread, which must open the page for itself.
constexpr std::int64_t kTiffBytesForThread = 512 << 10;

// Each holds a descriptor, and more would outrun whatever takes the rows.
constexpr int kMostTiffThreads = 8;

bool streams_by_rows(const TiffStorage& storage) {
  return !storage.tiled && !storage.rendered &&
         storage.row_bytes() * storage.block_height > kLargestHeldStrip;
}

std::int64_t tiff_block_bytes(const TiffStorage& storage) {
  return storage.plane_row_bytes(storage.block_width) * storage.block_height;
}

/// A sparse file, as GDAL writes them, leaves out the strips and tiles that are all zeros.
bool is_absent_block(TIFF* tiff, std::uint32_t block) {
  int failed = 0;
  return TIFFGetStrileOffsetWithErr(tiff, block, &failed) == 0 && failed == 0;
}

/// What the three ways to read share: handles on the page, and one warning for all of its faults.
class TiffPageRows : public TiffRows {
 protected:
  TiffPageRows(const ReadContext& input, const TiffStorage& storage)
      : input_(input), storage_(storage) {}

  std::unique_ptr<TiffHandle> open() const {
    auto handle = std::make_unique<TiffHandle>(input_, storage_.directory);
    TIFF* const tiff = handle->get();
    if (storage_.jpeg_to_rgb) TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    // Every buffer is sized by `storage_`, so libtiff must agree with it.
    const std::uint64_t row_bytes =
        storage_.tiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    handle->check(storage_.rendered ||
                  std::cmp_equal(row_bytes, storage_.plane_row_bytes(storage_.block_width)));
    return handle;
  }

  void check(TiffHandle& handle, bool succeeded) {
    handle.check(succeeded);
    const std::string fault = handle.take_complaint();
    if (!fault.empty() && !warned_.exchange(true)) input_.warn(fault);
  }

  /// Whether these pixels of a strip or tile, which decodes to `bytes`, may be passed over. One
  /// that is cut short is decoded, so that it fails as it would if it were used.
  bool can_skip(const TiffHandle& handle, std::uint32_t block, const Rect& pixels,
                std::uint64_t bytes) const {
    if (!Rect{overlap(pixels.x, used_.x), overlap(pixels.y, used_.y)}.empty()) return false;
    const std::uint64_t size = input_.file.size();
    const std::uint64_t start = TIFFGetStrileOffset(handle.get(), block);
    const std::uint64_t stored = TIFFGetStrileByteCount(handle.get(), block);
    return stored >= (storage_.compressed ? 1 : bytes) && start <= size && stored <= size - start;
  }

  const ReadContext& input_;
  const TiffStorage storage_;

 private:
  std::atomic<bool> warned_{false};
};

/// Decodes strips or tiles whole, several at once, into a band of rows.
class TiffBlockRows final : public TiffPageRows {
 public:
  TiffBlockRows(const ReadContext& input, const TiffStorage& storage)
      : TiffPageRows(input, storage) {
    const std::int64_t page_bytes = storage.row_bytes() * storage.height;
    const std::int64_t spare_memory =
        input.settings.limits.memory_bytes / tiff_rows_memory(storage);
    const std::int64_t threads =
        std::min({std::int64_t{storage.compressed ? input.settings.threads : 1},
                  page_bytes / kTiffBytesForThread, spare_memory});
    workers_.resize(std::clamp<std::int64_t>(threads, 1, kMostTiffThreads));
    const std::int64_t layer_bytes = storage.row_bytes() * storage.block_height;
    std::int64_t layers = 1;
    if (workers_.size() > 1) {
      layers = storage.tiled ? ceil_div(kTiffBytesForThread * std::ssize(workers_), layer_bytes)
                             : ceil_div(kTiffBytesForThread, layer_bytes) * std::ssize(workers_);
    }
    band_rows_ =
        static_cast<int>(std::min<std::int64_t>(layers * storage.block_height, storage.height));
    band_ = Buffer(band_rows_ * storage.row_bytes());
  }

  const std::uint8_t* row(int y) override {
    if (y % band_rows_ == 0) decode_band(y);
    return band_.as<std::uint8_t>() + y % band_rows_ * storage_.row_bytes();
  }

 private:
  struct Worker {
    std::unique_ptr<TiffHandle> handle;
    Buffer block;
  };

  void decode_band(int top) {
    const int across = ceil_div(storage_.width, storage_.block_width);
    const int layers = ceil_div(std::min(band_rows_, storage_.height - top), storage_.block_height);
    for (int plane = 0; plane < storage_.planes; ++plane) {
      parallel_for(layers * across, static_cast<int>(workers_.size()), [&](int index, int slot) {
        decode_block(workers_[slot], index % across * storage_.block_width,
                     top + index / across * storage_.block_height, plane);
      });
    }
  }

  void decode_block(Worker& worker, int x, int y, int plane) {
    if (!worker.handle) worker.handle = open();
    TIFF* const tiff = worker.handle->get();
    const int rows = std::min(storage_.block_height, storage_.height - y);
    const std::int64_t stride = storage_.plane_row_bytes(storage_.block_width);
    std::byte* const corner = band_.data() + y % band_rows_ * storage_.row_bytes() +
                              plane * storage_.plane_row_bytes(storage_.width) +
                              storage_.plane_row_bytes(x);
    const bool in_place = !storage_.tiled && storage_.planes == 1;
    const std::int64_t bytes = stride * (storage_.tiled ? storage_.block_height : rows);
    const std::uint32_t number =
        storage_.tiled ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
    if (can_skip(*worker.handle, number, {{x, x + storage_.block_width}, {y, y + rows}}, bytes))
      return;
    if (!in_place) worker.block.reserve(bytes);
    std::byte* const block = in_place ? corner : worker.block.data();
    // A codec that gets past damage may leave rows unset, and old memory must not show in them.
    const bool is_absent = is_absent_block(tiff, number);
    if (storage_.compressed || is_absent) std::fill_n(block, bytes, std::byte{0});
    const tmsize_t got = is_absent        ? bytes
                         : storage_.tiled ? TIFFReadEncodedTile(tiff, number, block, bytes)
                                          : TIFFReadEncodedStrip(tiff, number, block, bytes);
    check(*worker.handle, got == bytes);
    const std::int64_t used =
        storage_.plane_row_bytes(std::min(storage_.block_width, storage_.width - x));
    for (int i = 0; i < rows && !in_place; ++i) {
      std::memcpy(corner + i * storage_.row_bytes(), block + i * stride, used);
    }
  }

  std::vector<Worker> workers_;
  int band_rows_ = 0;
  Buffer band_;
};

/// Each plane has a handle of its own, since a codec cannot leave a strip and come back to it.
class TiffScanlineRows final : public TiffPageRows {
 public:
  TiffScanlineRows(const ReadContext& input, const TiffStorage& storage)
      : TiffPageRows(input, storage), row_(storage.row_bytes()) {
    for (int plane = 0; plane < storage.planes; ++plane) handles_.push_back(open());
  }

  const std::uint8_t* row(int y) override {
    const std::int64_t row_bytes = storage_.plane_row_bytes(storage_.width);
    const int top = y - y % storage_.block_height;
    const int rows = std::min(storage_.block_height, storage_.height - top);
    for (int plane = 0; plane < storage_.planes; ++plane) {
      TiffHandle& handle = *handles_[plane];
      const Rect rest{{0, storage_.width}, {y, top + rows}};
      if (can_skip(handle, TIFFComputeStrip(handle.get(), y, plane), rest, rows * row_bytes))
        continue;
      if (is_absent_block(handle.get(), TIFFComputeStrip(handle.get(), y, plane))) {
        std::fill_n(&row_[plane * row_bytes], row_bytes, 0);
      } else {
        check(handle, TIFFReadScanline(handle.get(), &row_[plane * row_bytes], y, plane) >= 0);
      }
    }
    return row_.data();
  }

 private:
  std::vector<std::unique_ptr<TiffHandle>> handles_;
  Bytes row_;
};

/// For old-style JPEG and subsampled YCbCr, which only libtiff's RGBA interface puts together.
class TiffRenderedRows final : public TiffPageRows {
 public:
  TiffRenderedRows(const ReadContext& input, const TiffStorage& storage)
      : TiffPageRows(input, storage),
        handle_(open()),
        band_rows_(std::min(storage.block_height, storage.height)) {
    char cause[1024] = "";
    if (TIFFRGBAImageBegin(&image_, handle_->get(), 1, cause) != 1) input.refuse(cause);
    image_owner_.reset(&image_);
    image_.req_orientation = image_.orientation;  // the rows as they are stored
    band_.resize(std::size_t{1} * storage.width * band_rows_);
  }

  const std::uint8_t* row(int y) override {
    if (y % band_rows_ == 0) {
      image_.row_offset = y;
      const int rows = std::min(band_rows_, storage_.height - y);
      check(*handle_, TIFFRGBAImageGet(&image_, band_.data(), storage_.width, rows) == 1);
    }
    return reinterpret_cast<const std::uint8_t*>(band_.data()) +
           y % band_rows_ * storage_.row_bytes();
  }

 private:
  std::unique_ptr<TiffHandle> handle_;
  const int band_rows_;
  TIFFRGBAImage image_{};
  Owner<TIFFRGBAImage, TIFFRGBAImageEnd> image_owner_;
  std::vector<std::uint32_t> band_;
};

}  // namespace

std::int64_t tiff_rows_memory(const TiffStorage& storage) {
  if (streams_by_rows(storage)) return storage.row_bytes();
  return storage.row_bytes() * std::min(storage.block_height, storage.height) +
         tiff_block_bytes(storage);
}

std::unique_ptr<TiffRows> open_tiff_rows(const ReadContext& input, const TiffStorage& storage) {
  if (storage.rendered) return std::make_unique<TiffRenderedRows>(input, storage);
  if (streams_by_rows(storage)) return std::make_unique<TiffScanlineRows>(input, storage);
  return std::make_unique<TiffBlockRows>(input, storage);
}

}  // namespace pixwind::codecs
