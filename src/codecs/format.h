#pragma once

#include "codecs/decoder.h"
#include "codecs/encoder.h"
#include "codecs/stored.h"

/// The descriptor of a file format. Each format's folder has one, and all other code asks it.
namespace pixwind::codecs {

/// What one file of a format can hold, as pixwind writes it or, if it does not, reads it.
struct Capabilities {
  bool pages = false;   ///< Several pictures are written into one file.
  bool frames = false;  ///< Its pictures may be an animation, each decoded from the one before.
  bool alpha = false;
  bool cmyk = false;  ///< Its writer takes rows of inks: see PictureInfo::cmyk.
  int deepest = 8;    ///< The most bits of a sample; 32 stands for floats.
  int largest_side = kLargestSide;

  bool icc = false;
  bool gray_icc = false;  ///< Whether that may be a gray profile.
  bool exif = false;
  bool xmp = false;
  bool iptc = false;  ///< With Photoshop's resources.
  bool comment = false;
  bool texts = false;
  bool colour_tags = false;
  bool resolution = false;
  bool resolution_is_exif = false;  ///< It has no other place, so `-strip` takes it away.
};

/// What ImageMagick knows of a picture when `identify` names its type.
struct TypeClues {
  bool gray = false;
  bool cmyk = false;
  bool alpha = false;
  bool palette = false;
  bool one_bit = false;
  bool pixels_read = false;  ///< If not, only the header was.
  bool all_pages = false;    ///< Whether the name chose no pages.
};

/// "Grayscale" for gray, and otherwise nothing: all that most of ImageMagick's readers say.
std::string_view gray_type_name(const TypeClues& clues);

/// "GrayscaleAlpha", "Palette", "TrueColor" and so on.
std::string_view full_type_name(const TypeClues& clues);

/// Habits of the programs whose results pixwind gives, which differ from one format to another.
struct PeerHabits {
  /// The type in the line of ImageMagick's `identify`, or nothing.
  std::string_view (*type_name)(const TypeClues&) = gray_type_name;

  int reported_depth = 0;      ///< That `identify` prints for any file; 0 for the true one.
  int least_header_depth = 0;  ///< If not 0, the least that it prints from a header alone.
  bool header_hides_palette_with_alpha = false;
  bool names_compression = false;  ///< If not, %C is "Undefined".
  bool names_sampling = false;     ///< Whether there is a %[jpeg:sampling-factor].
  bool size_on_last_page = false;  ///< The file's size is printed there, and not on the first.

  /// The file's own tags are those of EXIF's first directory, so they count as no profile. They are
  /// read through libtiff, which gives an orientation of 1 for none, and the resolution as floats.
  bool has_tiff_tags = false;

  ResolutionUnit default_unit = ResolutionUnit::None;
  bool leptonica_blends_alpha = false;  ///< It puts the picture on white before a threshold.
};

struct Format {
  FileFormat id = FileFormat::None;
  std::string_view name;  ///< As `identify` prints it: "JPEG".

  /// Its extensions and prefixes in lower case, with blanks between, the usual one first. The one
  /// that chose the format reaches the writer as the variant.
  std::string_view words;

  std::string_view mime_type;
  std::string_view reads;   ///< For the manual: the kinds of file that are read,
  std::string_view writes;  ///< and those that are written.

  /// The keys of `-define` that it heeds, with blanks between.
  std::string_view defines;

  Capabilities holds;
  PeerHabits habits;

  /// It has no signature to speak of, so its prefix or extension counts before a file's contents.
  bool chosen_by_name = false;

  /// Of an animated form of another format: that one. Its words also choose this form, for several
  /// frames that were read from it.
  const Format* still_form = nullptr;

  /// Whether a file that starts with `head`, which is up to 1,024 bytes, is of this format.
  bool (*recognise)(std::string_view head) = nullptr;

  /// Lists a file's pages from its headers. It may stop after `last_wanted`, and leave empty the
  /// entries before `first_wanted`.
  std::vector<Page> (*scan)(const SharedReadContext& input) = nullptr;

  /// The facts of each page, for `identify`. The list may end early. Damage is for the decoder to
  /// judge: here it only leaves facts unknown. May be null.
  std::vector<HeaderFacts> (*describe)(const io::InputFile& file) = nullptr;

  /// See Output::layout_for. This and the next two are null for a format that is only read.
  Layout (*layout)(const PictureInfo& picture, std::string_view variant,
                   const FileSettings& settings) = nullptr;

  /// Drops the metadata that the variant or a `-define` leaves out, and moves any that the format
  /// keeps in another place. May be null.
  void (*adapt_metadata)(Metadata& metadata, std::string_view variant,
                         const FileSettings& settings) = nullptr;

  /// The sink is given the picture's rows exactly, and is not called again once it has thrown.
  std::unique_ptr<RowSink> (*write)(const WriteContext& to) = nullptr;
};

/// Whether `head` has `text` at `offset`.
inline bool has_at(std::string_view head, std::size_t offset, std::string_view text) {
  return head.size() >= offset && head.substr(offset).starts_with(text);
}

}  // namespace pixwind::codecs
