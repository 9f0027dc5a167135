#include <algorithm>
#include <array>
#include <mutex>

#include "base/fail.h"
#include "base/unsupported.h"
#include "codecs/borrowed_input.h"
#include "codecs/foreign.h"
#include "codecs/formats.h"
#include "codecs/names.h"
#include "core/site.h"

namespace pixwind::codecs {
namespace {

class PageSource final : public PageRows {
 public:
  /// `number` is given for one page of several.
  PageSource(SharedReadContext input, Page page, std::optional<int> number)
      : input_(std::move(input)), page_(std::move(page)), number_(number) {}

  const PictureInfo& info() const override { return page_.info; }

  std::unique_ptr<PageRows> duplicate() const override {
    return std::make_unique<PageSource>(input_, page_, number_);
  }

  void use_only(const Rect& used) override { used_ = used; }

  const jpeg::Frame* jpeg_frame() const override { return page_.jpeg_frame.get(); }

  void read(const MutableImageView& rows) override {
    const Layout& layout = page_.info.layout;
    const int count = rows.layout.height;
    if (count == 0) return;
    if (rows.layout != Layout{layout.width, count, layout.channels, layout.type} || count < 0 ||
        count > layout.height - next_row_) {
      fail_usage("{}: the rows asked for are not the picture's next", input_->file.name());
    }
    // Taken out while it works, so that an error frees the decoder and ends the picture.
    std::unique_ptr<Decoder> decoder = std::move(decoder_);
    const int y = std::exchange(next_row_, layout.height);
    try {
      if (y == 0) {
        decoder = std::exchange(page_.start, nullptr)(page_.info);
        if (used_) decoder->use_only(*used_);
      }
      decoder->read(y, rows);
    } catch (const Error& error) {
      if (number_) input_->blame_page(*number_, error);
      throw;
    }
    next_row_ = y + count;
    if (next_row_ < layout.height) decoder_ = std::move(decoder);
  }

 private:
  SharedReadContext input_;
  Page page_;
  std::optional<int> number_;
  std::optional<Rect> used_;
  std::unique_ptr<Decoder> decoder_;
  int next_row_ = 0;
};

class FactsOnDemand {
 public:
  HeaderFacts of_page(const io::InputFile& file, const Format& format, std::size_t index) {
    const std::lock_guard lock(mutex_);
    if (pages_.empty() && format.describe != nullptr) pages_ = format.describe(file);
    if (pages_.empty()) pages_.emplace_back();
    return pages_[std::min(index, pages_.size() - 1)];
  }

 private:
  std::mutex mutex_;
  std::vector<HeaderFacts> pages_;
};

/// Null unless `word` is that of a format whose contents do not tell it.
const Format* format_by_name(std::string_view word) {
  const Format* format = find_format(word);
  return format != nullptr && format->chosen_by_name ? format : nullptr;
}

const Format& format_of_contents(const ReadContext& input) {
  if (const Format* format = format_by_name(input.word)) return *format;
  std::array<std::uint8_t, 1024> buffer;
  const ByteSpan head(buffer.data(),
                      io::Reader(input.file).read_some(buffer.data(), buffer.size()));
  if (const Format* format = detect_format(head)) return *format;
  if (head.empty()) input.refuse("the file is empty");
  const std::string_view foreign = detect_foreign_format(head);
  if (!foreign.empty() || (is_magick_format(input.word) && find_format(input.word) == nullptr)) {
    const std::string_view kind = foreign.empty() ? input.word : foreign;
    check_coder_policy(kind, "", Access::Read, input.file.name());
    fail_unsupported(ErrorCode::Format, "{}: pixwind does not read {} files", input.file.name(),
                     kind);
  }
  input.refuse(fmt::format("not a {} file", names_of_formats()));
}

/// A range may run past the last page, as in ImageMagick, but must hold one page at least.
std::vector<int> select_pages(const ReadContext& input, const std::vector<PageRange>& ranges,
                              int count) {
  std::vector<int> selected;
  for (const PageRange& range : ranges) {
    const int first = range.first < 0 ? range.first + count : range.first;
    const int last = range.last < 0 ? range.last + count : range.last;
    const int low = std::max(std::min(first, last), 0);
    const int high = std::min(std::max(first, last), count - 1);
    if (low > high) {
      input.refuse(fmt::format("has no page {}: {}", range.first,
                               count == 1
                                   ? "it has 1 page, number 0"
                                   : fmt::format("it has {} pages, 0 to {}", count, count - 1)));
    }
    input.check_pages(selected.size() + (high - low + 1));
    for (int i = 0; i <= high - low; ++i) selected.push_back(first <= last ? low + i : high - i);
  }
  return selected;
}

std::vector<InputPicture> open_pages(io::InputFile file, const std::string& given, InputName name,
                                     const FileSettings& settings) {
  std::vector<PageRange>& ranges = name.pages;
  const bool chooses_pages = !ranges.empty();
  if (!chooses_pages) ranges.push_back({0, -1});
  const auto input = std::make_shared<ReadContext>(ReadContext{std::move(file), settings});
  input->word = name.word;
  int lowest = std::numeric_limits<int>::max();
  int highest = 0;
  for (const PageRange& range : ranges) {
    lowest = std::min({lowest, range.first, range.last});
    highest = std::max({highest, range.first, range.last});
  }
  if (lowest >= 0) {
    input->first_wanted = lowest;
    input->last_wanted = highest;
  }

  const Format& found = format_of_contents(*input);
  check_coder_policy(found.name, find_format(name.word) == &found ? name.word : "", Access::Read,
                     input->file.name());
  std::vector<Page> pages = found.scan(input);
  if (pages.empty()) input->refuse("the file holds no picture");
  const auto facts = std::make_shared<FactsOnDemand>();
  std::vector<InputPicture> pictures;
  std::int64_t metadata_bytes = 0;
  for (const int index : select_pages(*input, ranges, static_cast<int>(pages.size()))) {
    input->check_memory(metadata_bytes += metadata_size(pages[index].info.metadata));
    const PictureInfo& info = pages[index].info;
    const Format* format = &format_of(info.metadata.origin.format);
    StoredPicture stored{given,
                         name.path,
                         std::string(format->name),
                         input->file.size(),
                         index,
                         info.layout,
                         info.depth,
                         [=] { return facts->of_page(input->file, *format, index); },
                         chooses_pages ? "" : pages[index].unread,
                         pages[index].extras};
    pictures.push_back(
        {std::make_unique<PageSource>(input, pages[index],
                                      pages.size() > 1 ? std::optional(index) : std::nullopt),
         std::make_shared<const StoredPicture>(std::move(stored))});
  }
  return pictures;
}

}  // namespace

std::int64_t metadata_size(const Metadata& metadata) {
  std::size_t bytes =
      metadata.icc.size() + metadata.exif.size() + metadata.xmp.size() + metadata.comment.size();
  for (const auto& [name, profile] : metadata.profiles) bytes += name.size() + profile.size();
  for (const auto& [key, text] : metadata.texts) bytes += key.size() + text.size();
  return static_cast<std::int64_t>(bytes);
}

void ReadContext::refuse(std::string_view cause) const {
  fail(ErrorCode::Format, "{}: {}", file.name(), io::printable(cause));
}

void ReadContext::blame_page(std::size_t number, const Error& error) const {
  std::string_view cause = error.what();
  if (const std::string name = file.name() + ": "; cause.starts_with(name))
    cause.remove_prefix(name.size());
  throw Error(error.code(), fmt::format("{}: page {}: {}", file.name(), number, cause),
              error.system_error());
}

void ReadContext::warn(std::string_view fault) const {
  if (settings.warn) settings.warn(fmt::format("{}: {}", file.name(), io::printable(fault)));
}

void ReadContext::check_size(std::int64_t width, std::int64_t height) const {
  if (width < 1 || height < 1) refuse(fmt::format("a picture cannot be {}x{}", width, height));
  Limits limits = settings.limits;
  limits.width = std::min(limits.width, kLargestSide);
  limits.height = std::min(limits.height, kLargestSide);
  limits.check_size(static_cast<double>(width), static_cast<double>(height), file.name());
}

void ReadContext::check_memory(std::int64_t bytes) const {
  settings.limits.check_memory(bytes, file.name());
}

void ReadContext::check_metadata(std::int64_t bytes) const {
  settings.limits.check_metadata(bytes, file.name());
}

void ReadContext::check_pages(std::size_t count) const {
  settings.limits.check_pages(static_cast<std::int64_t>(count), file.name());
}

void ReadContext::check_unchanged(bool unchanged) const {
  if (!unchanged) fail(ErrorCode::Io, "{}: changed while it was being read", file.name());
}

std::vector<InputPicture> open_pictures(const std::string& name, const FileSettings& settings,
                                        const io::PendingFiles* written) {
  const InputName parsed = parse_input_name(name);
  if (const io::OutputFile* file = written != nullptr ? written->find(parsed.path) : nullptr) {
    settings.limits.check_memory(file->size(), file->name());
    return open_pages({file->read_back(), parsed.path}, name, parsed, settings);
  }
  const auto is_picture = [](ByteSpan head) { return detect_format(head) != nullptr; };
  const io::InputFile::Screen screen =
      format_by_name(parsed.word) == nullptr ? +is_picture : nullptr;
  return open_pages({parsed.path, settings.limits, screen}, name, parsed, settings);
}

std::vector<InputPicture> open_memory_pictures(std::vector<std::uint8_t> contents,
                                               const std::string& name,
                                               const FileSettings& settings) {
  return open_pages({std::move(contents), name}, name, {name}, settings);
}

std::vector<InputPicture> open_borrowed_pictures(ByteSpan contents, const std::string& name,
                                                 const FileSettings& settings) {
  return open_pages(io::InputFile::borrowing(contents, name), name, {name}, settings);
}

}  // namespace pixwind::codecs
