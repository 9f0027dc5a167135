#include "codecs/common/whole_picture.h"

namespace pixwind::codecs {
namespace {

class WholeDecoder final : public Decoder {
 public:
  WholeDecoder(const Layout& layout, std::function<void(const MutableImageView&)> decode)
      : layout_(layout), decode_(std::move(decode)) {}

  void read(int y, const MutableImageView& rows) override {
    if (rows.layout == layout_ && rows.stride_bytes > 0) return decode_(rows);
    if (y == 0) {
      whole_ = Band::allocate(layout_, {0, layout_.height});
      decode_(whole_.view);
    }
    copy_rows(whole_.view.rows(y, rows.layout.height), rows);
  }

 private:
  const Layout layout_;
  const std::function<void(const MutableImageView&)> decode_;
  Band whole_;
};

/// A decoder, with the page that keeps its file alive.
class EmbeddedDecoder final : public Decoder {
 public:
  explicit EmbeddedDecoder(Page page) : page_(std::move(page)), decoder_(page_.start(page_.info)) {}

  void use_only(const Rect& used) override { decoder_->use_only(used); }
  void read(int y, const MutableImageView& rows) override { decoder_->read(y, rows); }

 private:
  const Page page_;
  const std::unique_ptr<Decoder> decoder_;
};

}  // namespace

StartDecoder decoding_whole(std::function<void(const MutableImageView&)> decode) {
  return [decode = std::move(decode)](const PictureInfo& info) {
    return std::make_unique<WholeDecoder>(info.layout, decode);
  };
}

Band read_whole(const Page& page) {
  Band whole = Band::allocate(page.info.layout, {0, page.info.layout.height});
  page.start(page.info)->read(0, whole.view);
  return whole;
}

Layout colour_bytes_layout(const PictureInfo& picture, std::string_view /*variant*/,
                           const FileSettings& /*settings*/) {
  const Layout& layout = picture.layout;
  return {layout.width, layout.height, layout.has_alpha() ? 4 : 3, SampleType::U8};
}

void check_wanted_pages(const ReadContext& input, std::size_t count) {
  input.check_pages(std::min(count, std::size_t{1} + input.last_wanted));
}

Bytes read_contents(const ReadContext& input) {
  input.check_memory(input.file.size());
  return io::Reader(input.file).read_vector(input.file.size());
}

Page embedded_page(const ReadContext& outer, Bytes contents, const Format& format) {
  const auto inner = std::make_shared<ReadContext>(
      ReadContext{{std::move(contents), outer.file.name()}, outer.settings, 0, 0});
  std::vector<Page> pages = format.scan(inner);
  if (pages.empty()) outer.refuse("a picture inside it is empty");
  return std::move(pages[0]);
}

std::unique_ptr<Decoder> embedded_decoder(const ReadContext& outer, Bytes contents,
                                          const Format& format, const Layout& layout) {
  Page page = embedded_page(outer, std::move(contents), format);
  if (page.info.layout != layout) outer.refuse("a picture inside it is not what its header says");
  return std::make_unique<EmbeddedDecoder>(std::move(page));
}

Bytes embedded_file(std::string_view word, const ImageView& pixels, const Metadata& metadata,
                    const FileSettings& settings) {
  Bytes contents;
  const std::unique_ptr<Output> file = open_memory_output(word, 1, settings, contents);
  const std::unique_ptr<RowSink> sink =
      file->add({pixels.layout, sample_bits(pixels.layout.type), metadata});
  sink->write(pixels);
  sink->finish();
  file->commit();
  return contents;
}

}  // namespace pixwind::codecs
