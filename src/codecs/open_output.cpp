#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "base/text.h"
#include "base/unsupported.h"
#include "codecs/formats.h"
#include "codecs/inline/data_uri.h"
#include "codecs/metadata/reconcile.h"
#include "codecs/names.h"

namespace pixwind::codecs {
namespace {

/// A sink that keeps a caller's mistake away from the encoder, and closes the file after its last
/// picture.
class PictureSink final : public RowSink {
 public:
  PictureSink(const Format& format, WriteContext to, int& finished)
      : to_(std::move(to)), encoder_(format.write(to_)), finished_(finished) {}

  void write(const ImageView& rows) override {
    const Layout& layout = to_.picture.layout;
    const int count = rows.layout.height;
    if (!encoder_ || rows.layout != Layout{layout.width, count, layout.channels, layout.type} ||
        count < 0 || count > layout.height - next_row_) {
      fail_usage("{}: the rows given are not the picture's next", to_.file.name());
    }
    // Taken out while it works, so that an error frees the encoder and ends the picture.
    std::unique_ptr<RowSink> encoder = std::move(encoder_);
    if (count > 0) encoder->write(rows);
    encoder_ = std::move(encoder);
    next_row_ += count;
  }

  void finish() override {
    if (!encoder_ || next_row_ != to_.picture.layout.height) {
      fail_usage("{}: the picture lacks rows", to_.file.name());
    }
    std::exchange(encoder_, nullptr)->finish();
    end_picture();
  }

  const jpeg::Encoding* jpeg_encoding() override { return encoder_->jpeg_encoding(); }

  void finish_with(const jpeg::CodedScan& scan) override {
    std::exchange(encoder_, nullptr)->finish_with(scan);
    end_picture();
  }

 private:
  void end_picture() {
    if (to_.page == to_.pages - 1) to_.file.close();
    ++finished_;
  }

  const WriteContext to_;
  std::unique_ptr<RowSink> encoder_;
  int& finished_;
  int next_row_ = 0;
};

const Format& writable_format(const Format* format, std::string_view word, std::string_view path) {
  if (word.empty())
    fail(ErrorCode::Format, "{}: the name gives no output format; use {}", io::printable(path),
         words_of_written_formats());
  if (format == nullptr || format->write == nullptr) {
    fail_unsupported(ErrorCode::Format, "{}: cannot write the format {}; use {}",
                     io::printable(path), quoted_text(word), words_of_written_formats());
  }
  return *format;
}

class FileOutput final : public Output {
 public:
  FileOutput(OutputName name, int count, FileSettings settings, Bytes* contents)
      : name_(std::move(name)), count_(count), settings_(std::move(settings)), contents_(contents) {
    if (count < 1) fail_usage("{}: there is no picture to write", io::printable(name_.path));
    if (!name_.format.empty()) {
      format_ = &writable_format(find_format(name_.format), name_.format, name_.path);
    }
  }

  Layout layout_for(const PictureInfo& picture) const override {
    return format_for(picture).layout(picture, name_.format, settings_);
  }

  std::unique_ptr<RowSink> add(const PictureInfo& picture) override {
    check_layout(picture.layout);
    if (added_ != finished_ || added_ == count_ || picture.layout != layout_for(picture)) {
      fail_usage("{}: a picture came out of turn, or in the wrong layout",
                 io::printable(name_.path));
    }
    format_ = &format_for(picture);
    if (std::max(picture.layout.width, picture.layout.height) > format_->holds.largest_side) {
      fail(ErrorCode::Limit, "{}: a {} file holds at most {} pixels a side, not {}x{}",
           io::printable(name_.path), format_->name, format_->holds.largest_side,
           picture.layout.width, picture.layout.height);
    }
    const int index = added_++;
    if (index == 0) one_file_ = takes_all_pictures();
    if (index == 0 && contents_ != nullptr) {
      file_ = std::make_unique<io::OutputFile>(*contents_);
    } else if (index == 0 || !one_file_) {
      paths_.push_back(one_file_ ? name_.path : name_.numbered(settings_.first_number + index));
      if (file_) finished_files_.add(std::move(file_));
      const bool keep_timestamp =
          defined_flag(settings_.defines, "preserve-timestamp").value_or(false);
      file_ = std::make_unique<io::OutputFile>(
          paths_.back(), io::CommitOptions{settings_.synchronize, keep_timestamp});
    }
    WriteContext to{*file_, state_, format_->id, name_.format, settings_, reconciled(picture)};
    if (one_file_) {
      to.page = index;
      to.pages = count_;
    }
    return std::make_unique<PictureSink>(*format_, std::move(to), finished_);
  }

  std::vector<std::string> paths() const override { return paths_; }

  bool has_added_numbers() const override { return !one_file_ && !name_.has_pattern(); }

  void hand_over(io::PendingFiles& list) override {
    if (finished_ != count_) fail_usage("{}: a picture is missing", io::printable(name_.path));
    list.take(finished_files_);
    if (file_) list.add(std::move(file_));
  }

 private:
  /// A name that gives no format, such as "-", takes that of the first picture's file.
  const Format& format_for(const PictureInfo& picture) const {
    const Format& origin = format_of(picture.metadata);
    if (format_ != nullptr) {
      const bool stays_animated = added_ == 0 && origin.still_form == format_ && count_ > 1 &&
                                  settings_.adjoin && !name_.has_pattern();
      return stays_animated ? origin : *format_;
    }
    return writable_format(&origin, origin.name, name_.path);
  }

  bool takes_all_pictures() const {
    if (contents_ != nullptr || io::is_stream(name_.path)) return true;
    return !name_.has_pattern() && (count_ == 1 || (format_->holds.pages && settings_.adjoin));
  }

  PictureInfo reconciled(PictureInfo picture) const {
    reconcile_metadata(picture, *format_, name_.format, settings_);
    return picture;
  }

  const OutputName name_;
  const int count_;
  const FileSettings settings_;
  Bytes* const contents_;
  const Format* format_ = nullptr;
  bool one_file_ = false;
  io::PendingFiles finished_files_;
  std::unique_ptr<io::OutputFile> file_;  // the last to be started
  std::vector<std::string> paths_;
  std::unique_ptr<FileState> state_;
  int added_ = 0;
  int finished_ = 0;
};

/// "null:" does all the work of a command and keeps nothing.
class NullOutput final : public Output {
 public:
  Layout layout_for(const PictureInfo& picture) const override {
    Layout layout = integer_layout(picture, picture.layout.channels);
    if (picture.depth > 16) layout.type = SampleType::F32;
    return is_bilevel(picture) ? bilevel_layout(picture) : layout;
  }
  std::unique_ptr<RowSink> add(const PictureInfo& /*picture*/) override {
    return std::make_unique<Sink>();
  }
  void hand_over(io::PendingFiles& /*list*/) override {}

 private:
  struct Sink final : RowSink {
    void write(const ImageView& /*rows*/) override {}
    void finish() override {}
  };
};

}  // namespace

void Output::commit() {
  io::PendingFiles files;
  hand_over(files);
  files.commit();
}

std::unique_ptr<Output> open_output(const std::string& name, int count,
                                    const FileSettings& settings) {
  if (name.empty()) fail_usage("the output's name is empty");
  OutputName parsed = parse_output_name(name, settings.defines);
  if (parsed.is_inline) return open_inline_output(parsed, count, settings);
  if (parsed.format == "null" && parsed.path != name) return std::make_unique<NullOutput>();
  return std::make_unique<FileOutput>(std::move(parsed), count, settings, nullptr);
}

std::unique_ptr<Output> open_memory_output(std::string_view format, int count,
                                           const FileSettings& settings,
                                           std::vector<std::uint8_t>& contents) {
  return std::make_unique<FileOutput>(OutputName{"output", to_lower(format)}, count, settings,
                                      &contents);
}

void remove_temporary_files() noexcept {
  io::Temporary::remove_all();
}

}  // namespace pixwind::codecs
