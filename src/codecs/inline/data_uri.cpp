#include "codecs/inline/data_uri.h"

#include "base/fail.h"
#include "codecs/common/whole_picture.h"
#include "codecs/formats.h"
#include "core/site.h"

namespace pixwind::codecs {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Makes the file in memory, and writes its text once it is whole.
class InlineOutput final : public Output {
 public:
  InlineOutput(const OutputName& name, int count, const FileSettings& settings)
      : path_(name.path), inner_(open_memory_output(name.format, count, settings, contents_)) {
    const Format* format = find_format(name.format);
    if (count > 1 && (format == nullptr || !format->holds.pages)) {
      fail_usage("inline: holds one file, which takes only one of these {} pictures", count);
    }
  }

  Layout layout_for(const PictureInfo& picture) const override {
    return inner_->layout_for(picture);
  }
  std::unique_ptr<RowSink> add(const PictureInfo& picture) override { return inner_->add(picture); }
  std::vector<std::string> paths() const override { return {path_}; }

  void hand_over(io::PendingFiles& list) override {
    inner_->commit();
    const Format* format = detect_format(contents_);
    const bool has_type = format != nullptr && !format->mime_type.empty();
    auto file = std::make_unique<io::OutputFile>(path_);
    file->write(
        encode_data_uri(has_type ? format->mime_type : "application/octet-stream", contents_));
    file->close();
    list.add(std::move(file));
  }

 private:
  const std::string path_;
  Bytes contents_;
  const std::unique_ptr<Output> inner_;
};

}  // namespace

std::optional<Bytes> decode_data_uri(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == text.npos) return std::nullopt;
  Bytes file;
  std::uint32_t waiting = 0;
  int waiting_bits = 0;
  for (const char digit : text.substr(comma + 1)) {
    if (std::string_view("= \t\r\n").find(digit) != text.npos) continue;
    const std::size_t value = kBase64Digits.find(digit);
    if (value == text.npos) return std::nullopt;
    waiting = waiting << 6 | value;
    if ((waiting_bits += 6) >= 8) file.push_back(waiting >> (waiting_bits -= 8));
  }
  return file;
}

std::string encode_data_uri(std::string_view mime_type, ByteSpan file) {
  std::string text = fmt::format("data:{};base64,", mime_type);
  for (std::size_t at = 0; at < file.size(); at += 3) {
    const int count = static_cast<int>(std::min<std::size_t>(file.size() - at, 3));
    const std::uint64_t bits = load_integer(&file[at], count, Endian::Big) << 8 * (3 - count);
    for (int i = 0; i < 4; ++i) text += i <= count ? kBase64Digits[bits >> 6 * (3 - i) & 63] : '=';
  }
  return text;
}

std::vector<InputPicture> open_inline_pictures(const std::string& source,
                                               const FileSettings& settings) {
  const bool is_given = source.starts_with("data:") || source.starts_with("image/");
  const std::string name = is_given ? "inline:" : source;
  check_coder_policy("INLINE", "", Access::Read, io::printable(name));
  std::optional<Bytes> file = decode_data_uri(
      is_given ? source : text_of(read_contents({{source, settings.limits}, settings})));
  if (!file) fail(ErrorCode::Format, "{}: expected data:TYPE;base64,DATA", io::printable(name));
  return open_memory_pictures(std::move(*file), name, settings);
}

std::unique_ptr<Output> open_inline_output(const OutputName& name, int count,
                                           const FileSettings& settings) {
  check_coder_policy("INLINE", "", Access::Write, io::printable(name.path));
  return std::make_unique<InlineOutput>(name, count, settings);
}

}  // namespace pixwind::codecs
