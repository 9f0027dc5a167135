#pragma once

#include "codecs/metadata/exif_text.h"
#include "ops/job/job.h"
#include "pixwind/description.h"

/// A picture in ImageMagick's words.
namespace pixwind::ops {

/// In the order of ResolutionUnit.
constexpr std::array<std::string_view, 3> kUnitNames{"Undefined", "PixelsPerInch",
                                                     "PixelsPerCentimeter"};

/// ImageMagick says some things differently of a file whose pixels it has not read.
enum class Reading { Header, Whole };

struct Subject {
  Picture& picture;
  const Settings& settings;
  const Job& job;
  int index = 0;  ///< In the list.
  int count = 1;
  Reading reading = Reading::Whole;

  /// The job again, while its list is still the one that `index` counts in.
  Job* list = nullptr;
};

/// A picture of the list as it is now, with its changes made.
inline Subject subject_at(Job& job, int index, Reading reading = Reading::Whole) {
  return {job.peek(index), job.settings, job, index, job.size(), reading, &job};
}

/// The facts that need no pixels. The EXIF is left to exif_of().
Description describe(const Subject& subject);

std::vector<codecs::ExifField> exif_of(const Picture& picture);

/// Of its palette; 0 if ImageMagick would hold it without one.
int palette_size(const Subject& subject);

/// "7958B" or, from a million, "2.79759MB", or with `binary` "2.66799MiB".
std::string size_text(std::int64_t bytes, bool binary, int precision);

/// What `identify` prints by default, with its line break.
std::string identify_line(const Subject& subject);

}  // namespace pixwind::ops
