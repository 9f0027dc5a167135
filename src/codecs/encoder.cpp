#include "codecs/encoder.h"

#include <algorithm>
#include "base/fail.h"
#include "base/text.h"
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

void WriteContext::refuse(std::string_view cause) const {
  fail(ErrorCode::Format, "{}: {}", file.name(), cause);
}

void WriteContext::warn(std::string_view fault) const {
  if (settings.warn) settings.warn(fmt::format("{}: {}", file.name(), fault));
}

std::optional<bool> WriteContext::flag(std::string_view key) const {
  return defined_flag(settings.defines, key);
}

std::optional<bool> defined_flag(const Defines& defines, std::string_view key) {
  const std::optional<std::string_view> text = defines.text(key);
  if (!text) return std::nullopt;
  const std::string word = to_lower(*text);
  return word != "false" && word != "off" && word != "no" && word != "0";
}

bool define_lists(const Defines& defines, std::string_view key, std::string_view word) {
  return std::ranges::any_of(
      split(defines.text(key).value_or(""), ", "),
      [&](std::string_view listed) { return equal_ignoring_case(listed, word); });
}

bool is_bilevel(const PictureInfo& picture) {
  return picture.layout.channels == 1 &&
         (picture.depth == 1 || picture.layout.type == SampleType::Bit);
}

Layout integer_layout(const PictureInfo& picture, int channels) {
  return {picture.layout.width, picture.layout.height, channels,
          picture.depth <= 8 ? SampleType::U8 : SampleType::U16};
}

Layout bilevel_layout(const PictureInfo& picture) {
  return {picture.layout.width, picture.layout.height, 1, SampleType::Bit};
}

std::unique_ptr<RowSink> hold_picture(const WriteContext& to, int copies,
                                      std::function<void(const MutableImageView&)> encode) {
  const Layout& layout = to.picture.layout;
  to.settings.limits.check_memory(copies * layout.row_bytes() * layout.height, to.file.name());
  return std::make_unique<HoldingSink>(layout, std::move(encode));
}

}  // namespace pixwind::codecs
