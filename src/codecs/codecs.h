#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/defines.h"
#include "core/limits.h"
#include "core/rows.h"
#include "io/pending_files.h"

/// Files as row sources and sinks. This header has the settings and the outputs, stored.h the
/// inputs, and formats.h what each format can do. Every error names the file and the cause.
namespace pixwind::codecs {

/// How the error of a pixel that takes a palette's colour is passed on to others.
enum class Dither {
  Default,  ///< See MappingOptions.
  None,
  Riemersma,  ///< Along a Hilbert curve, with ImageMagick's weights.
  FloydSteinberg,
};

/// The settings that reading and writing depend on.
struct FileSettings {
  std::optional<int> quality;
  Defines defines;
  Limits limits;
  int threads = 1;

  /// Told of a fault that did not stop the work, from any thread. It may throw, to make it one.
  std::function<void(const std::string&)> warn;

  std::optional<Compression> compression;  ///< `-compress`, for TIFF.
  std::optional<Subsampling> subsampling;  ///< `-sampling-factor`, for JPEG.
  bool interlace = false;                  ///< `-interlace`: progressive JPEG, Adam7 PNG.
  bool adjoin = true;    ///< `+adjoin` clears it: a file for each picture, whatever the format.
  int first_number = 0;  ///< `-scene`: the number in the name of the first of several files.

  Dither dither = Dither::Default;  ///< `-dither`, for palettes.

  bool like_magick = false;  ///< As in RunOptions.
  bool synchronize = false;  ///< `-synchronize`: a file is on the disk before it gets its name.

  /// For the formats whose files do not say these things, such as PDF, SVG and raw samples.
  std::optional<Resolution> density;                ///< `-density`, in the unit of `-units`.
  std::optional<std::array<int, 2>> size;           ///< `-size`: a width and a height.
  std::optional<int> depth;                         ///< `-depth`
  std::optional<std::array<double, 4>> background;  ///< `-background`, as RGBA from 0 to 255.
  std::optional<bool> big_endian;                   ///< `-endian`
};

/// The arguments of the options above. These throw ErrorCode::Usage, without the option's name.
Compression parse_compression(std::string_view text);
Subsampling parse_subsampling(std::string_view text);
bool parse_interlace(std::string_view text);

/// An output: the file or files that a list of pictures goes into. They appear whole at commit(),
/// or not at all, so an input may be its own output.
class Output {
 public:
  virtual ~Output() = default;

  /// The layout in which the format takes this picture: the same size, with perhaps another sample
  /// type, no alpha (it is dropped), gray as RGB, or RGB as gray (its luma).
  virtual Layout layout_for(const PictureInfo& picture) const = 0;

  /// Starts the next picture, whose layout is layout_for()'s. The one before must be finished.
  virtual std::unique_ptr<RowSink> add(const PictureInfo& picture) = 0;

  /// Of the files that have been started; none for memory.
  virtual std::vector<std::string> paths() const { return {}; }

  /// Whether those have numbers that the name did not ask for: "a-0.png" and "a-1.png" for "a.png".
  virtual bool has_added_numbers() const { return false; }

  /// Moves the finished files to the end of `list`, whose commit() then stands for this one's.
  virtual void hand_over(io::PendingFiles& list) = 0;

  void commit();
};

/// Throws at once if `name` asks for a format that cannot be written. `count` pictures will follow.
std::unique_ptr<Output> open_output(const std::string& name, int count,
                                    const FileSettings& settings);

/// As open_output, for a format such as "png". commit() puts the file's bytes into `contents`.
std::unique_ptr<Output> open_memory_output(std::string_view format, int count,
                                           const FileSettings& settings,
                                           std::vector<std::uint8_t>& contents);

/// Removes the temporary file of every output that is not yet committed; those outputs then fail.
/// Async-signal-safe: it is meant for a handler that goes on to end the process.
void remove_temporary_files() noexcept;

}  // namespace pixwind::codecs
