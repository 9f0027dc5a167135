#include "codecs/encoder.h"

#include "base/fail.h"
#include "codecs/formats.h"
#include "core/band.h"

namespace pixwind::codecs {
namespace {

class HoldingSink final : public RowSink {
 public:
  HoldingSink(const Layout& layout, std::function<void(const MutableImageView&)> encode)
      : whole_(Band::allocate(layout, {0, layout.height})), encode_(std::move(encode)) {}

  void write(const ImageView& rows) override {
    copy_rows(rows, whole_.view.rows(next_row_, rows.layout.height));
    next_row_ += rows.layout.height;
  }

  void finish() override { encode_(whole_.view); }

 private:
  const Band whole_;
  const std::function<void(const MutableImageView&)> encode_;
  int next_row_ = 0;
};

}  // namespace

void Destination::refuse(std::string_view cause) const {
  fail(ErrorCode::Format, "{}: {}", file.name(), cause);
}

void Destination::warn(std::string_view fault) const {
  if (settings.warn) settings.warn(fmt::format("{}: {}", file.name(), fault));
}

std::optional<bool> Destination::flag(std::string_view key) const {
  return defined_flag(settings.defines, key);
}

std::unique_ptr<RowSink> hold_picture(const Destination& to, int copies,
                                      std::function<void(const MutableImageView&)> encode) {
  const Layout& layout = to.picture.layout;
  to.settings.limits.check_memory(copies * layout.row_bytes() * layout.height, to.file.name());
  return std::make_unique<HoldingSink>(layout, std::move(encode));
}

}  // namespace pixwind::codecs
